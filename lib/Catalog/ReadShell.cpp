// The form factors of cages and plugs.
#include "Readers.h"

#include "llvm/ADT/STLExtras.h"

namespace fabc::parts {
namespace {

struct KnownForm {
  llvm::StringLiteral name;
  unsigned lanes;
  llvm::StringLiteral older;
};

constexpr KnownForm knownForms[] = {
    {"OSFP", 8, ""},
    {"QSFP-DD", 8, "QSFP112 QSFP56 QSFP28 QSFP+"},
    {"QSFP112", 4, "QSFP56 QSFP28 QSFP+"},
    {"QSFP56", 4, "QSFP28 QSFP+"},
    {"QSFP28", 4, "QSFP+"},
    {"QSFP+", 4, ""},
    {"SFP56", 1, "SFP28 SFP+ SFP"},
    {"SFP28", 1, "SFP+ SFP"},
    {"SFP+", 1, "SFP"},
    {"SFP", 1, ""},
    {"RJ45", 1, ""},
};

const KnownForm *findForm(llvm::StringRef name) {
  const KnownForm *form =
      llvm::find_if(knownForms, [&](const KnownForm &known) {
        return known.name.equals_insensitive(name);
      });
  return form == std::end(knownForms) ? nullptr : form;
}

void reportUnknownForm(PartContext &context, const FieldLine &line,
                       FieldName form) {
  DiagBuilder report = context.missing(
      line.field(),
      fmt::format("`lanes`, as `{}` is not a well-known form", form.text));
  Speller speller(form.text);
  for (const KnownForm &known : knownForms)
    speller.consider(known.name);
  report.suggest(speller.best());
}

} // namespace

llvm::StringRef canonicalForm(llvm::StringRef form) {
  const KnownForm *known = findForm(form);
  return known ? llvm::StringRef(known->name) : form;
}

Shell readShell(PartContext &context, const FieldLine &line,
                const FieldValues &form, unsigned wiredLanes) {
  if (!form)
    return {};
  const FieldName name = form.name();
  const KnownForm *known = findForm(name.text);
  if (!known && !line["lanes"] && wiredLanes == 0)
    reportUnknownForm(context, line, name);
  if (wiredLanes == 0)
    wiredLanes = line["lanes"].count(maxCageLanes, known ? known->lanes : 1);

  Shell shell;
  shell.form = canonicalForm(name.text);
  shell.older = known ? Vocabulary(known->older) : Vocabulary();
  shell.top = line["top"].choice("finned flat", Top::Finned, Top::Any);
  shell.lanes = wiredLanes;
  shell.ports = line["ports"].count(maxCageLanes, 1);

  if (shell.form == "OSFP" && !line["top"])
    context.missing(line.field(),
                    "`top finned` or `top flat`, as all OSFPs do");
  if (known && shell.form != "OSFP" && line["top"])
    context.conflict(line["top"].range(),
                     "only an OSFP is finned or flat, and this is {}",
                     shell.form);
  if (known && shell.lanes > known->lanes)
    context.conflict(line["lanes"] ? line["lanes"].range() : name.range,
                     "{} has {}, not {}", shell.form,
                     counted(known->lanes, "lane"), wiredLanes);
  if (shell.lanes % shell.ports != 0) {
    context.conflict(line["ports"].range(), "{} cannot be shared among {}",
                     counted(shell.lanes, "lane"),
                     counted(shell.ports, "port"));
    shell.ports = 1;
  }
  return shell;
}

Protocols readProtocols(const FieldValues &values) {
  if (!values)
    return {};
  enum class Which : uint8_t { InfiniBand, Ethernet, Both };
  const Which which =
      values.choice("infiniband ethernet both", Which::InfiniBand, Which::Both);
  return {which != Which::Ethernet, which != Which::InfiniBand};
}

} // namespace fabc::parts
