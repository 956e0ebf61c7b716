// Slurm's topology.conf, for the tree or the block plugin.
#include "Exporter.h"

#include "fabc/Analysis/SwitchTree.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace fabc {
namespace {

using namespace exports;

constexpr llvm::StringLiteral formats[] = {"tree", "block"};
constexpr NameRule nameRule{"-_.", 64};

/// Slurm's host list: "G1-S[01-30,32],login".
std::string foldNames(std::vector<llvm::StringRef> names) {
  llvm::sort(names, NaturalOrder());
  const auto stemOf = [](llvm::StringRef name) {
    return name.rtrim("0123456789");
  };
  const auto follows = [](llvm::StringRef before, llvm::StringRef digits) {
    uint32_t number = 0;
    return !before.getAsInteger(10, number) &&
           digits == fmt::format("{:0{}}", number + 1ULL, before.size());
  };

  std::vector<std::string> terms;
  for (llvm::ArrayRef<llvm::StringRef> rest = names; !rest.empty();) {
    const llvm::StringRef stem = stemOf(rest.front());
    const auto alike = rest.take_while([&](llvm::StringRef name) {
      return stemOf(name) == stem && name != stem;
    });
    if (alike.size() < 2) {
      terms.push_back(rest.consume_front().str());
      continue;
    }
    rest = rest.drop_front(alike.size());
    const auto digits = [&](size_t index) {
      return alike[index].substr(stem.size());
    };
    std::vector<std::string> spans;
    for (size_t first = 0, last = 0; first < alike.size(); first = ++last) {
      while (last + 1 < alike.size() && follows(digits(last), digits(last + 1)))
        ++last;
      spans.push_back(first == last
                          ? digits(first).str()
                          : fmt::format("{}-{}", digits(first), digits(last)));
    }
    terms.push_back(fmt::format("{}[{}]", stem, llvm::join(spans, ",")));
  }
  return llvm::join(terms, ",");
}

void exportSlurm(const EmitInput &input, DiagEngine &diags,
                 llvm::raw_ostream &out) {
  const Exporter exporter(input, "slurm", diags);
  const ir::Fabric &fabric = input.fabric;
  const std::vector<ir::LinkId> links = exporter.links(std::nullopt, true);
  if (links.empty())
    return;
  const ir::NetworkId network = fabric.networkOf(fabric.links[links.front()]);
  const std::vector<TreeSwitch> tree =
      buildSwitchTree(fabric, network, input.selection.lastPhase);
  if (tree.empty())
    diags.report(diag::ExportNetwork, fabric.networks[network].range,
                 "`slurm` needs hosts under switches, and `{}` has none",
                 fabric.nameOf(network));

  const bool inBlocks = input.options.format == "block";
  std::vector<std::string> names;
  llvm::StringSet<> taken;
  for (const TreeSwitch &entry : tree) {
    std::string name = isSet(entry.device)
                           ? exporter.checkedName(entry.device, nameRule).str()
                           : "root";
    for (size_t number = 2; !taken.insert(name).second; ++number)
      name = fmt::format("root{}", number);
    names.push_back(name);

    std::vector<llvm::StringRef> members;
    for (const ir::DeviceId host : entry.hosts)
      members.push_back(exporter.checkedName(host, nameRule));
    for (const size_t child : entry.children)
      members.emplace_back(names[child]);
    if (!inBlocks || !entry.hosts.empty())
      print(out, "{}Name={} {}={}\n", inBlocks ? "Block" : "Switch", name,
            entry.hosts.empty() ? "Switches" : "Nodes", foldNames(members));
  }
}

} // namespace

extern const Backend slurmBackend = {
    .name = "slurm",
    .summary = "Slurm's topology.conf, with rail leaves merged",
    .formats = formats,
    .check = FileExport<exportSlurm>::check,
    .write = FileExport<exportSlurm>::write,
};

} // namespace fabc
