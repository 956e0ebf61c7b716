// The readers of each group of properties. docs/parts.md defines the words.
#pragma once

#include "Fields.h"

namespace fabc::parts {

/// A part that another names. It is looked up once all parts are known.
struct PartReference {
  enum class Use : uint8_t { Qualified, Accessory, SoldIn, OppositeAirflow };
  Use use = Use::Qualified;
  FieldName name;
  uint32_t count = 0;
};

struct SoldLength {
  FieldName name;
  FieldName alias; ///< may be empty
  Length length;
  Grade grade = Grade::None;
};

/// A part as read, before it has an id.
struct Draft {
  Part part;
  PhysicalSpec *physical = nullptr;
  llvm::SmallVector<FieldName, 2> aliases;
  std::vector<PartReference> references;
  /// Of a cable family, shortest first.
  std::vector<SoldLength> lengths;
};

/// The properties that a part of this kind may have.
std::string vocabularyOf(PartKind kind);

/// Fills `draft`, whose kind and name are set, from all its lines.
void readPart(const FieldBlock &body, Draft &draft);

/// Reads `cages` and `management` into the part and its `naming`.
void readCages(const FieldBlock &body, Part &part, VendorNaming &naming);
/// A host, adapter or switch.
void readDevice(const FieldBlock &body, Draft &draft);
void readModule(const FieldBlock &body, Draft &draft);
void readCable(const FieldBlock &body, Draft &draft);
void readPanel(const FieldBlock &body, Draft &draft);
void readPhysical(const FieldBlock &body, Draft &draft);

/// The shape that a cage and what goes into it share.
struct Shell {
  llvm::StringRef form;
  /// The older forms that a cage of this one takes.
  Vocabulary older;
  Top top = Top::Any;
  uint8_t lanes = 1, ports = 1;
};

/// Reads `form` and the clauses `top`, `lanes` and `ports` of `line`. A
/// `wiredLanes` other than zero stands for `lanes`.
Shell readShell(PartContext &context, const FieldLine &line,
                const FieldValues &form, unsigned wiredLanes = 0);
/// A well-known form in its usual letter case; any other as it is.
llvm::StringRef canonicalForm(llvm::StringRef form);

/// Both protocols if absent.
Protocols readProtocols(const FieldValues &values);

} // namespace fabc::parts
