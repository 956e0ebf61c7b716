// Works out expressions, clause values and names that have no ranges.
#pragma once

#include "Scope.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Elaborate.h"
#include "fabc/Syntax/AST.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::elab {

/// A name that is being put together.
struct NameText {
  static constexpr size_t maxBytes = 1024;

  llvm::SmallString<64> text;
  /// Where the last computed number ended; a number that starts here touches
  /// it.
  size_t numberEnd = SIZE_MAX;

  /// Whether a number added now could not be told from the last one.
  bool runsInto(llvm::StringRef digits) const;
};

/// Every function reports what is wrong, then returns nothing, false or an
/// invalid value.
class Evaluator final : private Operators {
public:
  Evaluator(ir::Fabric &built, DiagEngine &engine)
      : Operators(Division::RoundsDown, "n != 0"), fabric(built), diags(engine),
        scope(built) {}

  SpecValue evaluate(const ast::Expr &expr);
  /// A bare name is the value of that name.
  SpecValue evaluate(const ast::Value &value);

  /// The value of a bare name that names one; otherwise the name as text.
  SpecValue valueOrText(const ast::Value &value);
  /// A name as text, unless it is a bare word that names a text value.
  std::optional<std::string> text(const ast::Value &value);
  /// A name with no ranges.
  std::optional<std::string> text(const ast::Name &name);
  std::optional<bool> truth(const ast::Expr &expr);
  /// A whole number from `least` to `most`; `what` is such as "a count".
  std::optional<int64_t> integer(const SpecValue &value, SourceRange range,
                                 llvm::StringRef what, int64_t least,
                                 int64_t most);
  /// A quantity of at least `least` thousandths.
  template <typename Q>
  std::optional<Q> quantity(const ast::Value &value, int64_t least = 1) {
    const std::optional<int64_t> result =
        thousandths(value, Q::dimension, least);
    return result ? std::optional(Q{*result}) : std::nullopt;
  }
  const Part *part(const ast::Value &value);
  /// The value of a clause that takes exactly one; else null.
  const ast::Value *onlyValue(const ast::Clause &clause);

  /// Adds a piece that is text or an interpolation.
  bool append(NameText &out, const ast::Name &name,
              const ast::NamePiece &piece);
  /// Adds a value, which stands at `range` in `name`.
  [[gnu::always_inline]] bool append(NameText &out, const ast::Name &name,
                                     SourceRange range, const SpecValue &value,
                                     unsigned paddedWidth) {
    if (!value.isInteger())
      return appendOther(out, name, range, value, paddedWidth);
    const int64_t number = value.number.numerator;
    // Nearly every index is small, and can be at no fault.
    const size_t size = out.text.size();
    if (number < 0 || number > 99 || paddedWidth > 2 ||
        (size != 0 && llvm::isDigit(out.text.back())) ||
        size + 2 > NameText::maxBytes)
      return appendInteger(out, name, range, number, paddedWidth);
    const auto small = static_cast<unsigned>(number);
    const size_t end = size + (small > 9 || paddedWidth == 2 ? 2 : 1);
    out.text.resize_for_overwrite(end);
    char *const text = out.text.data();
    out.numberEnd = end;
    text[size] = static_cast<char>('0' + small / 10);
    text[end - 1] = static_cast<char>('0' + small % 10);
    return true;
  }

  /// Tells `onValue`, if it is set, of a value that has been given that name.
  void tellValue(SourceRange name, const SpecValue &value) const {
    if (onValue && value)
      onValue(name, value.isNumber() ? value.number.str() : value.describe());
  }

  /// Reports, with the current values of the indices. A value of the wrong
  /// type is reported at the argument that it comes from, if there is one.
  template <typename... Args>
  [[gnu::cold]] DiagBuilder report(const DiagCode &code, SourceRange range,
                                   fmt::format_string<Args...> format,
                                   Args &&...args) {
    const SourceRange argument =
        &code == &diag::WrongType ? scope.argumentIn(range) : SourceRange();
    DiagBuilder diag = diags.report(code, argument.isValid() ? argument : range,
                                    format, std::forward<Args>(args)...);
    if (diag)
      ir::noteIndices(diag, fabric, scope.frame());
    if (argument.isValid())
      diag.note(range, "the argument is used here");
    return diag;
  }

  ir::Fabric &fabric;
  DiagEngine &diags;
  Scope scope;
  std::function<void(SourceRange name, std::string value)> onValue;

private:
  /// Null, with no report, if nothing has the name.
  const Binding *read(llvm::StringRef name, SourceRange range);
  const Binding *lookUp(llvm::StringRef name, SourceRange range);
  DiagBuilder reportOperation(const DiagCode &code, SourceRange range,
                              llvm::StringRef message) override {
    return report(code, range, "{}", message);
  }
  void reportUnknown(llvm::StringRef name, SourceRange range);
  SpecValue evaluateCall(const ast::CallExpr &expr);
  SpecValue evaluateUnary(const ast::UnaryExpr &expr);
  SpecValue evaluateBinary(const ast::BinaryExpr &expr);
  std::optional<int64_t> thousandths(const ast::Value &value,
                                     Dimension dimension, int64_t least);
  bool appendInteger(NameText &out, const ast::Name &name, SourceRange range,
                     int64_t number, unsigned paddedWidth);
  bool checkSize(const NameText &out, const ast::Name &name, size_t more = 0) {
    return out.text.size() + more <= NameText::maxBytes ||
           reportLongName(out.text.size() + more, name);
  }
  bool reportLongName(size_t bytes, const ast::Name &name);
  bool appendOther(NameText &out, const ast::Name &name, SourceRange range,
                   const SpecValue &value, unsigned paddedWidth);
};

} // namespace fabc::elab
