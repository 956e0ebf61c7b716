// The JSON that devices print.
#pragma once

#include "fabc/Support/Codes/Inputs.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/Support/JSON.h"

namespace fabc::capture {

/// A value that may be absent. lldpd writes a list of one either as a list or
/// as its element, so that difference is hidden here.
class Json {
public:
  Json(const llvm::json::Value *pointer = nullptr) : value(pointer) {}
  explicit operator bool() const { return value != nullptr; }
  bool isList() const { return value && value->getAsArray(); }

  Json operator[](llvm::StringRef key) const {
    const llvm::json::Object *members = object();
    return members ? members->get(key) : nullptr;
  }

  /// A string, or the `value` in it or, from Junos, the `data`.
  llvm::StringRef text() const {
    if (object())
      return (*this)[(*this)["data"] ? "data" : "value"].text();
    return value ? value->getAsString().value_or("") : "";
  }

  /// A number, or a string that is one.
  std::optional<int64_t> integer() const {
    if (int64_t number = 0; !text().getAsInteger(10, number))
      return number;
    return value ? value->getAsInteger() : std::nullopt;
  }

  std::vector<Json> elements() const {
    if (!isList())
      return value ? std::vector{*this} : std::vector<Json>();
    std::vector<Json> all;
    for (const llvm::json::Value &element : *value->getAsArray())
      all.emplace_back(&element);
    return all;
  }

  /// In natural order.
  std::vector<llvm::StringRef> keys() const {
    std::vector<llvm::StringRef> all;
    if (const llvm::json::Object *members = object())
      for (const auto &member : *members)
        all.push_back(member.first);
    llvm::sort(all, NaturalOrder());
    return all;
  }

private:
  const llvm::json::Object *object() const {
    if (!isList())
      return value ? value->getAsObject() : nullptr;
    const llvm::json::Array &list = *value->getAsArray();
    return list.empty() ? nullptr : list.front().getAsObject();
  }

  const llvm::json::Value *value;
};

/// Takes the object that starts `rest`, which is at `start`, off it. Nothing
/// after an error.
std::optional<llvm::json::Value> takeJson(llvm::StringRef &rest,
                                          SourceRange start, DiagEngine &diags);

} // namespace fabc::capture
