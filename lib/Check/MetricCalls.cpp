#include "MetricCalls.h"

#include "fabc/Check/Check.h"
#include "fabc/Support/Codes/Rules.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::check {
namespace {

using namespace ir;

/// The arguments of one call. A reader that fails reports why and sets
/// `failed`.
class Arguments {
public:
  Arguments(const Nodes &measured, const Condition &written, DiagEngine &engine)
      : nodes(measured), fabric(measured.fabric), call(written), diags(engine) {
  }

  llvm::StringRef word(size_t index) const { return call.operands[index].text; }
  bool isRoleParameter(size_t index) const {
    return !call.operands[index].role.empty();
  }
  bool has(size_t index) const { return index < call.operands.size(); }

  /// `others` are further words that could have stood there.
  RoleId role(size_t index, llvm::ArrayRef<llvm::StringRef> others = {}) {
    const RoleId found = fabric.findRole(
        isRoleParameter(index) ? call.operands[index].role : word(index));
    if (!isSet(found))
      reportUnknown(index, "role", fabric.roles, others);
    return found;
  }

  /// `None` if it is left out.
  NetworkId network(size_t index) {
    const NetworkId found =
        has(index) ? fabric.findNetwork(word(index)) : NetworkId::None;
    if (has(index) && !isSet(found))
      reportUnknown(index, "network", fabric.networks);
    return found;
  }

  /// Null if it is left out.
  const Pool *pool(size_t index, RoleId of) {
    if (!has(index) || failed)
      return nullptr;
    for (const Pool &candidate : fabric.roles[of].pools)
      if (candidate.name == word(index))
        return &candidate;
    reportUnknown(index, "pool", fabric.roles[of].pools);
    return nullptr;
  }

  Failure failure(size_t index) {
    // In the order of Failure.
    static constexpr llvm::StringLiteral things[] = {"switch", "cable", "card"};
    const auto *thing = llvm::find(things, word(index));
    if (thing != std::end(things))
      return static_cast<Failure>(thing - things);
    failed = true;
    diags.report(diag::BadMetric, call.operands[index].range,
                 "what fails is a `switch`, a `cable` or a `card`, not `{}`",
                 word(index));
    return Failure::Switch;
  }

  /// Whether `power(NAME)` or `power(role|network, NAME)` is about a role.
  bool namesRole() {
    const llvm::StringRef name = word(0);
    if (has(1)) {
      if (name != "role" && name != "network")
        refuse("`power` takes one name, or `role` or `network` and a name");
      return name == "role";
    }
    if (isRoleParameter(0))
      return true;
    const RoleId role = fabric.findRole(name);
    const bool isNetwork = isSet(fabric.findNetwork(name));
    if (!isSet(role) && !isNetwork) {
      std::vector<llvm::StringRef> networks;
      for (const Network &each : fabric.networks)
        networks.push_back(each.name);
      reportUnknown(0, "role or network", fabric.roles, networks);
    }
    if (!isSet(role) || !isNetwork)
      return isSet(role);
    // A built-in role that nothing has takes no name from a network.
    const auto hasRole = [&](const auto &thing) { return thing.role == role; };
    if (llvm::any_of(fabric.devices, hasRole) ||
        llvm::any_of(fabric.adapters, hasRole))
      refuse(fmt::format("`{}` is both a role and a network", name))
          .help("write `power(role, {0})` or `power(network, {0})`", name);
    return false;
  }

  const Nodes &nodes;
  const Fabric &fabric;
  bool failed = false;

private:
  DiagBuilder refuse(llvm::StringRef message) {
    failed = true;
    return diags.report(diag::BadMetric, call.operands[0].range, "{}", message);
  }

  template <typename Records>
  void reportUnknown(size_t index, llvm::StringRef what, const Records &records,
                     llvm::ArrayRef<llvm::StringRef> others = {}) {
    failed = true;
    Speller speller(word(index));
    for (const auto &record : records)
      speller.consider(record.name);
    for (const llvm::StringRef other : others)
      speller.consider(other);
    const SourceRange range = call.operands[index].range;
    diags
        .report(diag::BadMetric, range, "there is no {} `{}`", what,
                word(index))
        .suggest(speller.best(), range);
  }

  const Condition &call;
  DiagEngine &diags;
};

Measure whole(uint64_t count) {
  return Measure::of(Number::integer(static_cast<int64_t>(count)));
}

Measure measureCount(Arguments &args) {
  // In the order of Counted.
  static constexpr llvm::StringRef things[] = {"link", "cable", "module",
                                               "gpu"};
  const NetworkId network = args.network(1);
  const auto *thing = llvm::find(things, args.word(0));
  // A role may take any of those names but the first.
  if (thing == things ||
      (thing != std::end(things) && !args.isRoleParameter(0) &&
       !isSet(args.fabric.findRole(*thing))))
    return whole(
        count(args.nodes, static_cast<Counted>(thing - things), network));
  const RoleId role = args.role(0, things);
  return args.failed ? Measure() : whole(count(args.nodes, role, network));
}

Measure measureFree(Arguments &args) {
  const RoleId role = args.role(0);
  const Pool *pool = args.pool(1, role);
  return args.failed ? Measure() : freePorts(args.nodes, role, pool);
}

template <Measure (*Function)(const Nodes &, RoleId, NetworkId)>
Measure ofRole(Arguments &args) {
  const RoleId role = args.role(0);
  const NetworkId network = args.network(1);
  return args.failed ? Measure() : Function(args.nodes, role, network);
}

template <Measure (*Function)(const Nodes &, NetworkId)>
Measure ofNetwork(Arguments &args) {
  const NetworkId network = args.network(0);
  return args.failed ? Measure() : Function(args.nodes, network);
}

template <Measure (*Function)(const Nodes &, Failure, NetworkId)>
Measure ofFailure(Arguments &args) {
  const Failure failure = args.failure(0);
  const NetworkId network = args.network(1);
  return args.failed ? Measure() : Function(args.nodes, failure, network);
}

Measure measureRackPower(Arguments &args) {
  return rackPower(args.fabric, args.nodes.through);
}

Measure measurePower(Arguments &args) {
  const bool isRole = args.has(0) && args.namesRole();
  if (args.failed)
    return {};
  const size_t last = args.has(1) ? 1 : 0;
  if (isRole) {
    const RoleId role = args.role(last);
    return args.failed ? Measure() : rolePower(args.nodes, role);
  }
  const NetworkId network = args.network(last);
  return args.failed ? Measure() : networkPower(args.nodes, network);
}

struct Metric {
  llvm::StringLiteral name, parameters;
  size_t least, most;
  Measure (*measure)(Arguments &);
};

constexpr Metric metrics[] = {
    {"count", "link|cable|module|gpu|ROLE[, NETWORK]", 1, 2, measureCount},
    {"free", "ROLE[, POOL]", 1, 2, measureFree},
    {"oversubscription", "ROLE[, NETWORK]", 1, 2, ofRole<oversubscription>},
    {"misaligned", "ROLE[, NETWORK]", 1, 2, ofRole<misalignedLinks>},
    {"hops", "[NETWORK]", 0, 1, ofNetwork<worstHops>},
    {"longest_route", "[NETWORK]", 0, 1, ofNetwork<longestRoute>},
    {"top_bandwidth", "[NETWORK]", 0, 1, ofNetwork<topBandwidth>},
    {"power", "[NETWORK|ROLE]", 0, 2, measurePower},
    {"rack_power", "", 0, 0, measureRackPower},
    {"hosts_lost", "switch|cable|card[, NETWORK]", 1, 2, ofFailure<hostsLost>},
    {"bandwidth_lost", "switch|cable|card[, NETWORK]", 1, 2,
     ofFailure<bandwidthLost>},
};

const Metric *findMetric(const Condition &call, DiagEngine &diags) {
  Speller speller(call.text);
  std::vector<std::string> names;
  for (const Metric &metric : metrics) {
    if (metric.name == call.text)
      return &metric;
    speller.consider(metric.name);
    names.push_back(metric.name.str());
  }
  diags
      .report(diag::BadMetric, call.range, "there is no metric `{}`", call.text)
      .suggest(speller.best())
      .help("the metrics are {}", listed(names, "and", names.size()));
  return nullptr;
}

} // namespace

std::string MetricCalls::spell(const Condition &call) {
  std::vector<std::string> words;
  for (const Condition &argument : call.operands)
    words.push_back(argument.text.str());
  return fmt::format("{}({})", call.text, llvm::join(words, ", "));
}

std::string MetricCalls::when() const {
  return isSet(nodes.through) ? fmt::format(" after phase `{}`",
                                            nodes.fabric.nameOf(nodes.through))
                              : "";
}

const Measure *MetricCalls::measure(const Condition &call) {
  const Metric *metric = findMetric(call, diags);
  if (!metric)
    return nullptr;
  if (call.operands.size() < metric->least ||
      call.operands.size() > metric->most ||
      llvm::any_of(call.operands, [](const Condition &argument) {
        return argument.kind != Condition::Kind::Text;
      })) {
    diags
        .report(diag::BadMetric, call.range, "`{}` cannot take these arguments",
                call.text)
        .help("write `{}({})`; a name with a hyphen takes quotes", metric->name,
              metric->parameters);
    return nullptr;
  }

  std::string key = spell(call);
  for (const Condition &argument : call.operands)
    key.append(" ").append(argument.role);
  auto entry = known.find(key);
  if (entry == known.end()) {
    Arguments args(nodes, call, diags);
    Measure result = metric->measure(args);
    if (args.failed)
      return nullptr;
    entry = known.try_emplace(key, std::move(result)).first;
  }
  const Measure &result = entry->second;
  if (result.isLowerBound)
    openBounds.emplace_back(&call, &result);
  if (result.kind == Measure::Kind::Known ||
      result.kind == Measure::Kind::Unbounded)
    return &result;
  diags.report(diag::BadMetric, call.range, "`{}` has no value{}: {}",
               spell(call), when(), result.reason);
  return nullptr;
}

void MetricCalls::noteComparison(const Condition &operand,
                                 const Condition &comparison,
                                 const Number &value, const Number &other) {
  const std::strong_ordering order = compare(value, other);
  const std::strong_ordering ifMore = &operand == comparison.operands.data()
                                          ? std::strong_ordering::greater
                                          : std::strong_ordering::less;
  if (order > 0 || (order == 0 && holds(comparison.op, order) ==
                                      holds(comparison.op, ifMore)))
    llvm::erase_if(openBounds,
                   [&](const auto &open) { return open.first == &operand; });
}

bool MetricCalls::reportOpenBounds() {
  for (const auto &[call, measure] : openBounds)
    diags
        .report(diag::BadMetric, call->range,
                "`{}` is {}{}, which does not decide this assertion: {}",
                spell(*call), measure->str(), when(), measure->reason)
        .note(measure->range, "a figure is missing here");
  return !std::exchange(openBounds, {}).empty();
}

} // namespace fabc::check

std::vector<llvm::StringRef> fabc::metricNames() {
  std::vector<llvm::StringRef> names;
  for (const check::Metric &metric : check::metrics)
    names.push_back(metric.name);
  return names;
}
