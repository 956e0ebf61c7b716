// From the census to an order: spares, accessories and packs.
#include "Census.h"

#include "fabc/Support/NaturalOrder.h"

#include "llvm/Support/MathExtras.h"

namespace fabc {
namespace {

/// Counts stop growing here, so that nothing overflows.
constexpr uint64_t tooMany = uint64_t{1} << 46;

uint64_t plusProduct(uint64_t sum, uint64_t left, uint64_t right) {
  return std::min(llvm::SaturatingMultiplyAdd(left, right, sum), tooMany);
}

uint64_t shareOf(uint64_t count, Percent share) {
  const uint64_t product =
      llvm::SaturatingMultiply<uint64_t>(count, share.thousandths);
  return std::min(llvm::divideCeil(product, uint64_t{100'000}), tooMany);
}

struct Amount {
  uint64_t installed = 0, total = 0;
};

/// Each part, before its accessories and the pack that it is sold in.
std::vector<PartId> orderOfSupply(const Catalog &catalog) {
  const auto eachSupply = [](const Part &part, auto visit) {
    for (const PartCount &accessory : part.accessories)
      visit(accessory.part);
    if (isSet(part.soldIn.part))
      visit(part.soldIn.part);
  };
  Store<PartId, uint32_t> waiting(catalog.idCount());
  for (const Part &part : catalog.all())
    eachSupply(part, [&](PartId supply) { ++waiting[supply]; });
  std::vector<PartId> order;
  for (const Part &part : catalog.all())
    if (waiting[part.id] == 0)
      order.push_back(part.id);
  for (size_t next = 0; next < order.size(); ++next)
    eachSupply(catalog[order[next]], [&](PartId supply) {
      if (--waiting[supply] == 0)
        order.push_back(supply);
    });
  return order;
}

/// The order for the batches added so far.
class RunningOrder {
public:
  RunningOrder(const ir::Fabric &source, Census &counted)
      : fabric(source), census(counted), order(orderOfSupply(fabric.catalog)),
        parts(fabric.catalog.idCount()), placedPacks(parts.size()),
        copiedParts(parts.size()), roles(fabric.roles.size()) {
    for (const ir::Spare &spare : fabric.intent.spares) {
      if (spare.subject != ir::Spare::Subject::Role) {
        for (const PartId part : sparedParts(fabric, census, spare))
          partSpares.emplace(part, rule(spare, networkOf(part)));
      } else if (const auto model = census.models.find(spare.role);
                 model != census.models.end()) {
        const Batch batch = rule(spare, model->second.network).batch;
        if (spare.share)
          roleShares.emplace(spare.role, spare.share);
        else
          countedCopies.emplace(batch, &spare);
      }
    }
  }

  /// Takes every batch of the census, in order.
  void add(Batch batch, const Census::Counts &counts) {
    reached = batch;
    for (const auto &[part, count] : counts.parts)
      parts[part] += count;
    for (const auto &[pack, count] : counts.packs)
      placedPacks[pack] += count;
    for (const auto &[role, count] : counts.roles) {
      const uint64_t before = std::exchange(roles[role], roles[role] + count);
      for (const auto &[id, share] :
           llvm::make_range(roleShares.equal_range(role)))
        addCopies(role, shareOf(roles[role], share) - shareOf(before, share));
    }
    for (const auto &[due, spare] :
         llvm::make_range(countedCopies.equal_range(batch)))
      addCopies(spare->role, spare->count);
  }

  Store<PartId, Amount> amounts() const {
    Store<PartId, Amount> wanted(parts.size()), packs(parts.size());
    for (const PartId part : parts.ids()) {
      wanted[part] = {parts[part],
                      plusProduct(parts[part], copiedParts[part], 1)};
      packs[part] = {placedPacks[part], placedPacks[part]};
    }
    for (const PartId part : order)
      supply(fabric.catalog[part], wanted, packs);
    return wanted;
  }

private:
  struct SpareRule {
    const ir::Spare *spare;
    Batch batch; ///< that has the spares, if they are counted
  };

  SpareRule rule(const ir::Spare &spare, ir::NetworkId network) {
    const Batch batch{ir::PhaseId::First, network};
    census.batches.try_emplace(batch);
    return {&spare, batch};
  }

  ir::NetworkId networkOf(PartId part) const {
    const auto found = census.networks.find(part);
    return found == census.networks.end() ? census.networkOfUnlinked
                                          : found->second;
  }

  uint64_t sparesOf(const SpareRule &rule, uint64_t installed) const {
    if (rule.spare->share)
      return shareOf(installed, rule.spare->share);
    return reached >= rule.batch ? rule.spare->count : 0;
  }

  void addCopies(ir::RoleId role, uint64_t copies) {
    for (const auto &[part, count] : census.models.at(role).parts)
      if (isSet(part))
        copiedParts[part] = plusProduct(copiedParts[part], copies, count);
  }

  /// Settles the amount of `part`, and passes on what that calls for.
  void supply(const Part &part, Store<PartId, Amount> &wanted,
              Store<PartId, Amount> &packs) const {
    // A pack that is declared, or comes as an accessory, is one of those that
    // its contents call for.
    Amount &amount = wanted[part.id];
    const uint64_t ownSpares = amount.total - amount.installed;
    amount.installed = std::max(amount.installed, packs[part.id].installed);
    amount.total = std::max(amount.installed + ownSpares, packs[part.id].total);
    for (const auto &[id, rule] :
         llvm::make_range(partSpares.equal_range(part.id)))
      amount.total =
          plusProduct(amount.total, sparesOf(rule, amount.installed), 1);

    for (const auto &[accessory, count] : part.accessories) {
      Amount &more = wanted[accessory];
      more = {plusProduct(more.installed, amount.installed, count),
              plusProduct(more.total, amount.total, count)};
    }
    if (isSet(part.soldIn.part)) {
      Amount &pack = packs[part.soldIn.part];
      const uint64_t size = std::max(part.soldIn.count, 1U);
      pack = {
          std::max(pack.installed, llvm::divideCeil(amount.installed, size)),
          std::max(pack.total, llvm::divideCeil(amount.total, size))};
    }
  }

  const ir::Fabric &fabric;
  Census &census;
  std::vector<PartId> order;
  std::multimap<ir::RoleId, Percent> roleShares;
  std::multimap<Batch, const ir::Spare *> countedCopies;
  std::multimap<PartId, SpareRule> partSpares;

  std::optional<Batch> reached;
  Store<PartId, uint64_t> parts, placedPacks;
  Store<PartId, uint64_t> copiedParts; ///< those in the spares of roles
  Store<ir::RoleId, uint64_t> roles;
};

std::vector<PartTotal> linesOf(const ir::Fabric &fabric,
                               const Store<PartId, PartTotal> &totals) {
  std::vector<PartTotal> lines;
  for (const Part &part : fabric.catalog.all())
    if (const PartTotal &sum = totals[part.id];
        (sum.installed != 0 || sum.spare != 0) && !isSet(part.soldIn.part))
      lines.push_back({&part, sum.installed, sum.spare});
  llvm::sort(lines, [](const PartTotal &left, const PartTotal &right) {
    if (left.part->kind != right.part->kind)
      return left.part->kind < right.part->kind;
    return isNaturallyBefore(left.part->name, right.part->name);
  });
  return lines;
}

} // namespace

std::optional<std::vector<PartTotal>>
totalsOf(const ir::Fabric &fabric, Census census, const Selection &selection) {
  RunningOrder running(fabric, census);
  Store<PartId, PartTotal> totals(fabric.catalog.idCount());
  bool isCountable = true;
  const auto accumulate = [&](int64_t sign) {
    const Store<PartId, Amount> amounts = running.amounts();
    for (const PartId part : amounts.ids()) {
      const auto [installed, total] = amounts[part];
      isCountable &= total < tooMany;
      totals[part].installed += sign * static_cast<int64_t>(installed);
      totals[part].spare += sign * static_cast<int64_t>(total - installed);
    }
  };

  // A stretch of selected batches orders what the running order grows by.
  bool isInside = false;
  for (const auto &[batch, counts] : census.batches) {
    if (batch.isIn(selection) != isInside) {
      accumulate(isInside ? 1 : -1);
      isInside = !isInside;
    }
    running.add(batch, counts);
  }
  if (isInside)
    accumulate(1);
  if (!isCountable)
    return std::nullopt;

  return linesOf(fabric, totals);
}

std::vector<PartTotal> totalParts(const ir::Fabric &fabric,
                                  const Selection &selection) {
  return totalsOf(fabric, takeCensus(fabric, selection), selection)
      .value_or(std::vector<PartTotal>());
}

std::vector<BatchTotals> totalBatches(const ir::Fabric &fabric,
                                      const Selection &selection) {
  Census census = takeCensus(fabric, {.network = ir::NetworkId::First});
  RunningOrder running(fabric, census);
  Store<PartId, Amount> before = running.amounts();
  std::vector<BatchTotals> batches;
  for (const auto &[batch, counts] : census.batches) {
    running.add(batch, counts);
    Store<PartId, Amount> after = running.amounts();
    Store<PartId, PartTotal> growth(after.size());
    for (const PartId part : after.ids()) {
      PartTotal &more = growth[part];
      more.installed =
          static_cast<int64_t>(after[part].installed - before[part].installed);
      more.spare =
          static_cast<int64_t>(after[part].total - before[part].total) -
          more.installed;
    }
    if (std::vector<PartTotal> lines = linesOf(fabric, growth);
        batch.isIn(selection) && !lines.empty())
      batches.push_back({batch.phase, batch.network, std::move(lines)});
    before = std::move(after);
  }
  return batches;
}

std::vector<PartTotal> takeFromStock(std::vector<PartTotal> lines,
                                     const Stock *stock) {
  if (stock)
    for (PartTotal &line : lines)
      if (const auto held = stock->find(line.part->id); held != stock->end())
        line.onHand = held->second;
  return lines;
}

std::vector<BatchTotals> takeFromStock(std::vector<BatchTotals> batches,
                                       const Stock *stock) {
  Stock left = stock ? *stock : Stock();
  for (BatchTotals &batch : batches)
    for (PartTotal &line : batch.lines) {
      int64_t &held = left[line.part->id];
      line.onHand = std::min(held, line.total());
      held -= line.onHand;
    }
  return batches;
}

} // namespace fabc
