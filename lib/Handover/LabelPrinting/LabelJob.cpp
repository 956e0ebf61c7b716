#include "LabelJob.h"

#include "../Labels.h"

#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/Pdf.h"
#include "fabc/Formats/Zpl.h"
#include "fabc/Support/Codes/Handover.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <map>

namespace fabc {
namespace {

/// In square millimetres. On less, all that fits would be hard to read.
constexpr double smallArea = 600;
/// Of the stock that is advised, in millimetres.
constexpr double mostAdvised = 2000;

LabelSheet stockOf(const EmitInput &input, LabelFormat format) {
  if (const std::optional<LabelSheet> &chosen = labelOptionsOf(input).sheet)
    return *chosen;
  return llvm::cantFail(LabelSheet::parse(
      format.medium == LabelFormat::AsZpl ? "roll-51x25" : "a4-21"));
}

LabelFields without(llvm::ArrayRef<LabelField> fields,
                    llvm::ArrayRef<LabelField> some) {
  return LabelFields(llvm::make_filter_range(fields, [&](LabelField field) {
    return !llvm::is_contained(some, field);
  }));
}

std::string spelt(llvm::ArrayRef<LabelField> fields) {
  return llvm::join(
      llvm::map_range(fields, [](LabelField field) { return spelling(field); }),
      ",");
}

} // namespace

LabelJob::LabelJob(const EmitInput &source, LabelFormat kind,
                   LabelPrinter device)
    : input(source), format(kind), printer(std::move(device)),
      stock(stockOf(input, format)), design(input.facts->digest()),
      fields(labelOptionsOf(input).fields) {
  if (fields.empty())
    chooseUsualFields();
}

void LabelJob::chooseUsualFields() {
  const bool isZpl = format.medium == LabelFormat::AsZpl;
  if (format.subject == LabelFormat::OfDevices) {
    fields = {LabelField::Name, LabelField::Hostname, LabelField::Location,
              LabelField::Part, LabelField::Serial};
    optional = {LabelField::Location, LabelField::Hostname, LabelField::Part,
                LabelField::Serial};
  } else if ((isZpl || stock.isWrapAround()) &&
             stock.print.x * stock.print.y < smallArea) {
    fields = {LabelField::Label, LabelField::Near, LabelField::Far,
              LabelField::Plug, LabelField::Bundle};
    optional = {LabelField::Bundle};
    if (isZpl)
      optional.insert(optional.begin(), LabelField::Qr);
  } else {
    fields = {LabelField::Label,        LabelField::Near,
              LabelField::NearLocation, LabelField::Far,
              LabelField::FarLocation,  LabelField::Legs,
              LabelField::VendorPort,   LabelField::Cable,
              LabelField::Plug,         LabelField::CableId,
              LabelField::Bundle};
    optional = {LabelField::Legs,         LabelField::FarLocation,
                LabelField::NearLocation, LabelField::VendorPort,
                LabelField::Cable,        LabelField::CableId};
    // On plain sheets the bundle displaces nothing, unless it sets the order.
    const bool leads =
        isZpl || stock.isWrapAround() || labelOptionsOf(input).isByBundle;
    optional.insert(leads ? optional.begin() : optional.end(),
                    LabelField::Bundle);
  }
  if (isZpl)
    fields.push_back(LabelField::Qr);
}

void LabelJob::forEach(
    llvm::function_ref<void(const LabelSubject &)> visit) const {
  forEachLabelSubject(input, format.subject, design, visit);
}

size_t LabelJob::count() const {
  size_t count = 0;
  forEach([&](const LabelSubject &) { ++count; });
  return count;
}

LabelLayout LabelJob::set(const LabelSubject &subject,
                          llvm::ArrayRef<LabelField> chosen, Pair area) const {
  return Typesetter(printer, area)
      .set(subject.linesOf(chosen), llvm::is_contained(chosen, LabelField::Qr)
                                        ? std::optional(subject.title())
                                        : std::nullopt);
}

LabelFields LabelJob::fieldsThatFit(const LabelSubject &subject,
                                    llvm::ArrayRef<LabelField> all,
                                    llvm::ArrayRef<LabelField> spare) const {
  LabelFields lacking(spare);
  for (const LabelField field : spare)
    if (LabelFields fewer = without(lacking, field);
        !set(subject, without(all, fewer), stock.print).misfit)
      lacking = std::move(fewer);
  return without(all, lacking);
}

LabelLayout LabelJob::layOut(const LabelSubject &subject,
                             LabelFields &printed) const {
  printed = fields;
  if (LabelLayout whole = set(subject, fields, stock.print); !whole.misfit)
    return whole;
  printed = fieldsThatFit(subject, fields, optional);
  LabelLayout layout = set(subject, printed, stock.print);
  if (!layout.misfit || optional.empty() || fields.front() != LabelField::Label)
    return layout;
  // The labels of a cable's several links can be much longer than its id.
  LabelFields byId = without(fields, {LabelField::CableId});
  byId.front() = LabelField::CableId;
  byId = fieldsThatFit(subject, byId, without(optional, {LabelField::CableId}));
  LabelLayout shorter = set(subject, byId, stock.print);
  if (shorter.misfit)
    return layout;
  printed = byId;
  return shorter;
}

void LabelJob::forEachLayout(
    llvm::function_ref<void(const LabelLayout &)> visit) const {
  LabelFields printed;
  forEach(
      [&](const LabelSubject &subject) { visit(layOut(subject, printed)); });
}

std::optional<LabelLayout> LabelJob::leadLabel() const {
  const LabelLines choices[] = {
      {designLine(design),
       {.left = counted(count(), "label"), .size = LabelLine::smallSize}},
      {{.left = design}}};
  for (const LabelLines &lines : choices)
    if (LabelLayout layout = Typesetter(printer, stock.print).set(lines, {});
        !layout.misfit)
      return layout;
  return std::nullopt;
}

void LabelJob::check(DiagEngine &diags) const {
  size_t count = 0;
  std::map<LabelField, size_t> leftOut;
  std::string advice;
  LabelFields printed;
  forEach([&](const LabelSubject &subject) {
    ++count;
    const LabelLayout layout = layOut(subject, printed);
    if (!checkCharacters(subject, printed, diags))
      return;
    if (layout.misfit)
      reportMisfit(subject, layout, advice, diags);
    else if (layout.texts.empty() && !layout.qr)
      diags
          .report(diag::UnprintableLabel, subject.source(),
                  "the label of `{}` would be blank", subject.title())
          .counting("label")
          .help("add `{}` to --fields",
                format.subject == LabelFormat::OfDevices ? "name" : "label");
    for (const LabelField field : without(fields, printed))
      ++leftOut[field];
  });
  if (count == 0)
    diags.report(diag::LabelCount, {}, "there are no labels to print")
        .help("labels are for {}; check that the spec has some, and that no "
              "filter leaves them all out",
              format.subject == LabelFormat::OfDevices ? "devices" : "links");

  std::vector<std::string> losses;
  losses.reserve(leftOut.size());
  for (const auto &[field, labels] : leftOut)
    losses.push_back(
        fmt::format("`{}` on {}", spelling(field), counted(labels, "label")));
  if (!losses.empty())
    diags.remark("there is no room for " + listed(losses));
}

bool LabelJob::checkCharacters(const LabelSubject &subject,
                               llvm::ArrayRef<LabelField> printed,
                               DiagEngine &diags) const {
  for (const LabelLine &line : subject.linesOf(printed))
    for (const llvm::StringRef text : {line.left, line.right}) {
      // Windows-1252 is also all that every thermal printer's font has.
      const std::optional<char32_t> code = Pdf::firstUnprintable(text);
      if (!code)
        continue;
      if (format.medium == LabelFormat::AsZpl) {
        diags
            .report(diag::LabelFont, subject.source(),
                    "the printer's font may have no U+{:04X} for `{}`, and "
                    "would leave it blank",
                    static_cast<uint32_t>(*code), text)
            .counting("label")
            .help("print one label first, or keep to Western European letters");
        return true;
      }
      diags
          .report(diag::UnprintableLabel, subject.source(),
                  "the font of the labels, Helvetica, has no U+{:04X} for `{}`",
                  static_cast<uint32_t>(*code), text)
          .counting("label")
          .help("keep to Western European letters, or print `emit {}` with a "
                "label printer's own fonts",
                format.subject == LabelFormat::OfDevices ? "device-labels"
                                                         : "labels");
      return false;
    }
  return true;
}

void LabelJob::reportMisfit(const LabelSubject &subject,
                            const LabelLayout &layout, std::string &advice,
                            DiagEngine &diags) const {
  const std::string text = layout.misfit.value_or("");
  const std::string fault =
      !layout.isQrTooLarge
          ? fmt::format("the label with `{}` does not fit, even in {} pt type",
                        text, Typesetter::leastSize)
      : text.size() > Zpl::mostQrBytes
          ? fmt::format(
                "a label has {} for its QR code, which holds at most {}",
                counted(text.size(), "byte"), Zpl::mostQrBytes)
          : fmt::format("the QR code of `{}` does not fit, even with modules "
                        "of 0.25 mm",
                        text);
  if (advice.empty())
    advice = adviseOnMisfits();
  diags.report(diag::UnprintableLabel, subject.source(), "{}", fault)
      .counting("label")
      .help("{}", advice);
}

bool LabelJob::growToFit(const LabelSubject &subject,
                         llvm::ArrayRef<LabelField> chosen, Pair &area) const {
  Pair fitting = {mostAdvised, mostAdvised};
  if (set(subject, chosen, fitting).misfit)
    return false;
  // The height first, so that wrap-around stock keeps its own if it can.
  for (const auto axis : {&Pair::y, &Pair::x}) {
    double tooLittle = std::floor(area.*axis);
    Pair trial = fitting;
    for (trial.*axis = area.*axis; trial.*axis < fitting.*axis;
         trial.*axis = std::ceil((tooLittle + fitting.*axis) / 2)) {
      const bool isOwn = trial.*axis == area.*axis;
      if (set(subject, chosen, trial).misfit)
        tooLittle = std::floor(trial.*axis);
      else if (fitting = trial; isOwn)
        break;
    }
  }
  area = fitting;
  return true;
}

std::string LabelJob::adviseOnMisfits() const {
  const LabelFields needed = without(fields, optional);
  LabelFields fewer = needed;
  Pair area = stock.print;
  bool hasArea = true;
  // A higher label has wider margins, which an earlier one may not bear.
  for (Pair tried; hasArea && tried != area;) {
    tried = area;
    forEach([&](const LabelSubject &subject) {
      if (hasArea && set(subject, needed, area).misfit)
        hasArea = growToFit(subject, needed, area);
      if (set(subject, fewer, stock.print).misfit)
        fewer = fieldsThatFit(subject, fewer, fewer);
    });
  }
  if (!llvm::is_contained(fewer, LabelField::Far))
    fewer = without(fewer, {LabelField::Legs, LabelField::VendorPort});

  std::vector<std::string> remedies;
  if (hasArea)
    remedies.push_back(fmt::format(
        "give --sheet a printable area of {:.6g} x {:.6g} mm", area.x, area.y));
  // Fewer fields are no remedy unless they still tell what is labelled.
  if (llvm::any_of(fewer, [](LabelField field) {
        return llvm::is_contained(
            {LabelField::Label, LabelField::Name, LabelField::Qr}, field);
      }))
    remedies.push_back("choose --fields " + spelt(fewer));
  remedies.emplace_back("shorten the names");
  return listed(remedies, "or");
}

} // namespace fabc
