// Designs side by side, as text, Markdown or CSV.
#include "fabc/Buying/Scorecard.h"
#include "fabc/Formats/Table.h"
#include "fabc/Formats/TextGrid.h"
#include "fabc/Formats/Wrap.h"
#include "fabc/Support/DiagPrinter.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

using Cards = llvm::ArrayRef<Scorecard>;
using Kind = Score::Kind;

struct ScoreColumn {
  Criterion criterion;
  llvm::StringLiteral name, title;
  bool isMoreBetter = false;
};

constexpr ScoreColumn columns[] = {
    {Criterion::Gpus, "gpus", "GPUs", true},
    {Criterion::Switches, "switches", "switches"},
    {Criterion::Links, "links", "links"},
    {Criterion::Cables, "cables", "cables"},
    {Criterion::Modules, "modules", "modules"},
    {Criterion::Copper, "copper_percent", "copper", true},
    {Criterion::Power, "network_power_w", "power"},
    {Criterion::Oversubscription, "oversubscription", "oversub."},
    {Criterion::Hops, "hops", "hops"},
    {Criterion::TopBandwidth, "top_bandwidth_g", "top tier", true},
    {Criterion::Cost, "cost", "cost"},
    {Criterion::CostPerGpu, "cost_per_gpu", "per GPU"},
};

/// Which designs are sure to be best in one column.
class Contest {
public:
  Contest(Cards cards, const ScoreColumn &column) {
    std::vector<const Score *> exact, open;
    for (const Scorecard &card : cards)
      if (const Score &score = card[column.criterion]; score.kind != Kind::None)
        (score.isOpen() ? open : exact).push_back(&score);
    hasEntries = !exact.empty() || !open.empty();
    if (exact.size() + open.size() < 2)
      return;
    for (const Score *score : exact)
      if (!best ||
          (column.isMoreBetter ? score->rank > *best : score->rank < *best))
        best = score->rank;
    // An open score may be anything from its rank upwards.
    isUndecided = llvm::any_of(open, [&](const Score *score) {
      return !best || column.isMoreBetter || score->rank < *best;
    });
    const bool areAlike =
        open.empty() && llvm::all_of(exact, [&](const Score *score) {
          return score->rank == best;
        });
    if (isUndecided || areAlike)
      best.reset();
  }

  bool isWonBy(const Score &score) const {
    return score.kind == Kind::Exact && score.rank == best;
  }

  bool hasEntries = false, isUndecided = false;
  std::optional<WideCount> best;
};

bool isUnknown(const Score &score) { return score.isOpen() && score.rank == 0; }

std::string textOf(const Score &score) {
  if (score.kind == Kind::None)
    return "n/a";
  if (!score.isOpen())
    return score.text;
  return isUnknown(score) ? "unknown" : score.text + "+";
}

/// What text and Markdown both say.
class ScoreSheet {
public:
  using Style =
      llvm::function_ref<std::string(const std::string &, bool isBest)>;

  ScoreSheet(Cards cards, Style style) : rows(cards.size() + 1) {
    rows[0].emplace_back("design");
    for (const auto [index, card] : llvm::enumerate(cards))
      rows[index + 1].push_back(card.design);
    for (const ScoreColumn &column : columns)
      addColumn(cards, column, style);
    addNotes(cards);
  }

  /// The row of a design that does not compile has only its name.
  std::vector<std::vector<std::string>> rows;
  std::vector<std::string> notes;
  bool hasBest = false, hasBounds = false;

private:
  void addColumn(Cards cards, const ScoreColumn &column, Style style) {
    const Contest contest(cards, column);
    if (!contest.hasEntries && column.criterion >= Criterion::Cost)
      return;
    hasBest |= contest.best.has_value();
    if (contest.isUndecided)
      undecided.push_back(column.title.str());
    std::string title = column.title.str(), currency;
    for (const auto [index, card] : llvm::enumerate(cards)) {
      if (!card.fault.empty())
        continue;
      const Score &score = card[column.criterion];
      hasBounds |= score.isOpen() && score.rank > 0;
      rows[index + 1].push_back(style(textOf(score), contest.isWonBy(score)));
      currency = card.currency;
    }
    if (column.criterion == Criterion::Cost && !currency.empty())
      title += fmt::format(" ({})", currency);
    rows[0].push_back(style(title, false));
  }

  /// Variants mostly lack the same things, so each is said once.
  void addNotes(Cards cards) {
    llvm::MapVector<llvm::StringRef, std::vector<std::string>> designs;
    for (const Scorecard &card : cards)
      for (const std::string &note : card.notes)
        designs[note].push_back(card.design);
    for (const auto &[note, names] : designs)
      notes.push_back(
          fmt::format("{}: {}.",
                      names.size() == cards.size() && names.size() > 1
                          ? "Every design"
                          : listed(names, "and", names.size()),
                      note));
    if (!undecided.empty())
      notes.push_back(
          fmt::format("For want of figures, no design is marked best in {}.",
                      listed(undecided, "or", undecided.size())));
  }

  std::vector<std::string> undecided;
};

constexpr llvm::StringLiteral boundLegend = "+ means at least so much.";

} // namespace

void writeScoresText(Cards cards, llvm::raw_ostream &out) {
  ScoreSheet sheet(cards, [](const std::string &text, bool isBest) {
    return text + (isBest ? '*' : ' ');
  });
  for (const auto [index, card] : llvm::enumerate(cards))
    if (!card.fault.empty())
      sheet.rows[index + 1].push_back("does not compile: " + card.fault);
  writeTextGrid(sheet.rows, 1, out);
  if (sheet.hasBounds)
    sheet.notes.insert(sheet.notes.begin(), boundLegend.str());
  if (sheet.hasBest)
    sheet.notes.insert(sheet.notes.begin(), "* marks the best of a column.");
  if (!sheet.notes.empty())
    out << '\n';
  for (const std::string &note : sheet.notes)
    printWrapped(out, "  ", printable(note));
}

void writeScoresMarkdown(Cards cards, llvm::raw_ostream &out) {
  ScoreSheet sheet(cards, [](const std::string &text, bool isBest) {
    return fmt::format("{0}{1}{0}", isBest ? "**" : "", escapedMarkdown(text));
  });
  // No cell can span columns, so the reason stands beside the name.
  for (const auto [index, card] : llvm::enumerate(cards)) {
    std::vector<std::string> &row = sheet.rows[index + 1];
    row[0] = escapedMarkdown(
        card.fault.empty()
            ? card.design
            : fmt::format("{} does not compile: {}", card.design, card.fault));
    row.resize(sheet.rows[0].size());
  }
  writeMarkdownGrid(sheet.rows, 1, out);
  if (sheet.hasBest)
    out << "\nThe best of a column is in bold.\n";
  if (sheet.hasBounds)
    print(out, "\n\\{}\n", boundLegend);
  for (const std::string &note : sheet.notes)
    print(out, "\n{}\n", escapedMarkdown(note));
}

void writeScoresCsv(Cards cards, llvm::raw_ostream &out) {
  // What every comparison is about comes first.
  std::vector<ScoreColumn> order(std::begin(columns), std::end(columns));
  std::ranges::stable_partition(order, [](const ScoreColumn &column) {
    return column.criterion <= Criterion::Modules ||
           column.criterion == Criterion::Power ||
           column.criterion >= Criterion::Cost;
  });
  writeCsv(out, [&](Table &table) {
    std::vector<llvm::StringRef> names = {"design"};
    for (const ScoreColumn &column : order)
      names.push_back(column.name);
    names.insert(names.end(), {"currency", "incomplete", "notes", "error"});
    table.setColumns(names);
    for (const Scorecard &card : cards) {
      std::vector<Cell> cells = {card.design};
      std::vector<llvm::StringRef> open;
      for (const ScoreColumn &column : order) {
        const Score &score = card[column.criterion];
        cells.emplace_back(isUnknown(score) ? llvm::StringRef()
                                            : llvm::StringRef(score.plain));
        if (score.isOpen())
          open.push_back(column.name);
      }
      const std::string incomplete = llvm::join(open, " "),
                        notes = llvm::join(card.notes, "; ");
      cells.insert(cells.end(), {card.currency, incomplete, notes, card.fault});
      table.addRow(cells);
    }
  });
}

} // namespace fabc
