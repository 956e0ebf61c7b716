// The order at the user's prices: a report to read, and its lines as a table.
#include "Page.h"

#include "fabc/Buying/Cost.h"
#include "fabc/Emit/OptionalColumns.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/Table.h"

namespace fabc {
namespace {

using namespace buying;

const PriceList &pricesOf(const EmitInput &input) {
  static const PriceList none;
  const BuyingTerms &terms = termsOf(input);
  return terms.prices ? *terms.prices : none;
}

/// Empty with no date or no lead time.
std::string orderBy(const BuyingTerms &terms, const Offer &offer) {
  if (!terms.goLive || !offer.leadDays)
    return {};
  return terms.goLive->daysBefore(terms.installDays + *offer.leadDays).str();
}

class CostReport {
public:
  CostReport(const EmitInput &input, llvm::raw_ostream &out)
      : fabric(input.fabric), terms(termsOf(input)), prices(pricesOf(input)),
        hasStock(input.options.stock != nullptr),
        cost(costOf(fabric, input.selection, prices, input.options.stock)),
        page(out, "Cost", input) {}

  void write() {
    writeSummary();
    writeLines();
    writeSubtotals();
    writeUnpriced();
    writeLeadTimes();
  }

private:
  bool isComplete(const Subtotal &sum) const {
    return sum.unpriced.empty() && cost.linksWithoutMedia == 0;
  }

  void writeSummary() {
    const auto amount = [&](Money money) {
      return fmt::format("{}{}{}{}", isComplete(cost.total) ? "" : "at least ",
                         money.grouped(), prices.currency.empty() ? "" : " ",
                         prices.currency);
    };
    std::vector<std::string> facts = {"Total: " + amount(cost.total.priced)};
    if (cost.gpus > 0)
      facts.push_back(
          fmt::format("Per GPU: {}, over {}",
                      amount(cost.total.priced.scaled(1, cost.gpus)),
                      counted(cost.gpus, "installed GPU")));
    if (!cost.total.unpriced.empty())
      facts.push_back(fmt::format("INCOMPLETE: there is no price for {} of {}",
                                  cost.total.unpriced.size(),
                                  counted(cost.lines.size(), "part")));
    if (cost.linksWithoutMedia > 0)
      facts.push_back(
          fmt::format("INCOMPLETE: there are no cables or modules for {}",
                      counted(cost.linksWithoutMedia, "link")));
    page.bullets(facts);
    page.paragraph(fmt::format("Spares are included{}. Nothing is added for "
                               "labour, freight or tax.",
                               hasStock ? ", and what is on hand is not" : ""));
  }

  void writeLines() {
    std::vector<TextRow> rows;
    for (const CostLine &line : cost.lines) {
      const std::optional<Money> sum = line.cost();
      rows.push_back(
          {spelling(line.quantity.part->kind).str(),
           line.quantity.part->name.str(), grouped(line.quantity.total()),
           hasStock ? grouped(line.quantity.onHand) : "",
           hasStock ? grouped(line.quantity.toOrder()) : "",
           line.offer.price ? line.offer.price->grouped() : "unpriced",
           sum ? sum->grouped() : "unpriced"});
    }
    page.section("Lines");
    page.table({"category", "part", ">quantity", ">on hand", ">to order",
                ">price", ">cost"},
               rows);
  }

  TextRow subtotalRow(llvm::StringRef name, const Subtotal &sum,
                      uint64_t gpus) const {
    return {name.str(), sum.priced.grouped(), gpus > 0 ? grouped(gpus) : "",
            gpus > 0 ? sum.priced.scaled(1, gpus).grouped() : "",
            isComplete(sum) ? "" : "incomplete"};
  }

  void writeSubtotalsBy(llvm::StringRef noun, std::vector<TextRow> rows) {
    rows.push_back(subtotalRow("total", cost.total, cost.gpus));
    page.section(fmt::format("By {}", noun));
    page.table({noun, ">cost", ">GPUs", ">per GPU", ""}, rows);
  }

  void writeSubtotals() {
    std::vector<TextRow> kinds, phases, networks;
    for (const auto &[kind, sum] : cost.byKind)
      kinds.push_back(subtotalRow(spelling(kind), sum, cost.gpus));
    for (const auto &[phase, sum] : cost.byPhase)
      phases.push_back(
          subtotalRow(fabric.nameOf(phase), sum, cost.gpusByPhase[phase]));
    for (const auto &[network, sum] : cost.byNetwork)
      networks.push_back(subtotalRow(fabric.nameOf(network), sum, cost.gpus));
    writeSubtotalsBy("category", std::move(kinds));
    if (!fabric.phases.empty())
      writeSubtotalsBy("phase", std::move(phases));
    if (networks.size() > 1)
      writeSubtotalsBy("network", std::move(networks));
  }

  void writeUnpriced() {
    std::vector<TextRow> rows;
    for (const CostLine &line : cost.lines)
      if (const Part &part = *line.quantity.part;
          cost.total.unpriced.contains(part.id))
        rows.push_back({part.name.str(), part.otherNumber().str(),
                        grouped(line.quantity.toOrder()),
                        part.description.str()});
    if (rows.empty())
      return;
    page.section("Unpriced parts");
    page.table({"part", "order number", ">quantity", "description"}, rows);
  }

  void writeLeadTimes() {
    std::vector<CostLine> lines = cost.lines;
    llvm::stable_sort(lines, [](const CostLine &left, const CostLine &right) {
      return left.offer.leadDays > right.offer.leadDays;
    });
    std::vector<TextRow> rows;
    std::vector<std::string> unknown;
    for (const auto &[quantity, offer] : lines) {
      if (quantity.toOrder() == 0)
        continue;
      if (offer.leadDays)
        rows.push_back({quantity.part->name.str(), grouped(quantity.toOrder()),
                        grouped(*offer.leadDays), orderBy(terms, offer)});
      else
        unknown.push_back(quantity.part->name.str());
    }
    page.section("Lead times, longest first");
    if (terms.goLive)
      page.paragraph(
          fmt::format("Go-live is on {}, with {} for installing before it.",
                      terms.goLive->str(),
                      terms.installDays > 0 ? counted(terms.installDays, "day")
                                            : "no time"));
    page.table({"part", ">quantity", ">days", "order by"}, rows);
    if (!unknown.empty())
      page.paragraph(fmt::format("Not known, and so perhaps longer: {}.",
                                 listed(unknown, "and", unknown.size())));
  }

  const ir::Fabric &fabric;
  const BuyingTerms &terms;
  const PriceList &prices;
  bool hasStock;
  Cost cost;
  Page page;
};

void writeCost(const EmitInput &input, llvm::raw_ostream &out) {
  CostReport(input, out).write();
}

void fillCostLines(const EmitInput &input, Table &output) {
  TrimmedTable table(output,
                     {"category", "part", "description", "installed", "spare",
                      "total", "priced", "currency", "price", "cost",
                      "lead_days", "order_by", "order_number", "on_hand",
                      "to_order"},
                     {{hasOrderNumbers(input.facts->totals(input.selection))},
                      {input.options.stock != nullptr, 2}});
  const PriceList &prices = pricesOf(input);
  for (const CostLine &line :
       costOf(input.fabric, input.selection, prices, input.options.stock)
           .lines) {
    const auto &[quantity, offer] = line;
    const std::optional<Money> sum = line.cost();
    table.addRow(
        {spelling(quantity.part->kind), quantity.part->name,
         quantity.part->description, Cell::integer(quantity.installed),
         Cell::integer(quantity.spare), Cell::integer(quantity.total()),
         offer.price ? "yes" : "no", sum ? prices.currency : "",
         offer.price ? offer.price->str() : "", sum ? sum->str() : "",
         offer.leadDays ? Cell::integer(*offer.leadDays) : Cell(),
         orderBy(termsOf(input), offer), quantity.part->orderNumber,
         Cell::integer(quantity.onHand), Cell::integer(quantity.toOrder())});
  }
}

bool hasPrices(const EmitInput &input) {
  return termsOf(input).prices.has_value();
}

void checkCost(const EmitInput &input, DiagEngine &diags) {
  checkTotals(input.fabric, input.selection, diags);
  if (!diags.hasErrors())
    checkPrices(input.fabric, input.selection, pricesOf(input), diags,
                input.options.stock);
}

} // namespace

extern const Backend costBackend = {
    .name = "cost",
    .summary = "with --prices: cost by line, phase and GPU, and lead times",
    .fileName = "cost.txt",
    .inBuild = InBuild::Always,
    .takesPrices = true,
    .takesStock = true,
    .isRelevant = hasPrices,
    .check = checkCost,
    .write = writeCost,
};

extern const Backend costLinesBackend = {
    .name = "cost-lines",
    .summary = "with --prices: the priced bill of materials, as CSV",
    .fileName = "cost-lines.csv",
    .inBuild = InBuild::Always,
    .takesPrices = true,
    .takesStock = true,
    .isRelevant = hasPrices,
    .check = checkCost,
    .fillTable = fillCostLines,
};

} // namespace fabc
