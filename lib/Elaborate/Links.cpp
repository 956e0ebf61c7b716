// The pass that unrolls link statements, within their networks and hosts.
#include "LinkClauses.h"
#include "LinkSlips.h"
#include "Stencils.h"

#include "fabc/Support/Names.h"
#include "fabc/Support/Parallel.h"
#include "fabc/Support/Stage.h"

#include "llvm/Support/SaveAndRestore.h"

namespace fabc::elab {
namespace {

using ir::DeviceId;
using ir::DeviceKind;
using ir::RoleId;

constexpr llvm::StringLiteral linkClauses[] = {
    "count", "speed", "length", "via", "label", "through", "waive", "reason"};
constexpr llvm::StringLiteral trunkClauses[] = {"count", "length", "via"};
constexpr size_t maxNetworks = 4096;

struct ResolvedEnd {
  DeviceId device = DeviceId::None;
  ir::AdapterId adapter = ir::AdapterId::None;
  ir::RequestId request = ir::RequestId::None;
};

/// An end with its roles looked up, for one unrolling of its statement.
struct EndPlan {
  const ast::EndPattern *written = nullptr;
  /// Null for the host of the enclosing block.
  const ast::Name *device = nullptr;
  const ast::Name *adapter = nullptr;
  RoleId deviceRole = RoleId::None, adapterRole = RoleId::None;
  /// For a right end, the left end's role.
  RoleId leftRole = RoleId::None;
  /// Made on first use, since a right end sees the left end's indices.
  std::optional<PlacedName> placed;
};

/// A link statement, while it is unrolled for one set of outer indices.
struct Unrolling {
  const ast::LinkStmt &link;
  /// The size of the scope outside the statement.
  size_t outerScope;
  const ast::Clause *label, *through;
  std::optional<LinkClauses> terms;
  /// They depend on none of the statement's own indices.
  bool hasFixedTerms = false;
  /// Then links in both directions are part of the same mistake.
  bool hasSelfLink = false;
  /// Those of `through`, and the values that they were found for.
  llvm::SmallVector<DeviceId, 2> panels = {};
  std::optional<Scope::Moment> panelsMoment = std::nullopt;
};

class LinkPass : public Pass {
public:
  /// Trunks have a pass of their own, so that `through` finds every panel.
  LinkPass(PassContext &shared, ClauseTable &table, bool trunks)
      : Pass(shared), termTable(table), buildsTrunks(trunks) {}

  /// `None` for a statement that has made no link.
  Store<ir::StatementId, ir::LinkId> firstLinks;

private:
  bool isTrunk(const ast::LinkStmt &link) const {
    const RoleId role = roles.find(link.left.first.role);
    return isSet(role) && roles.kindOf(role) == DeviceKind::Panel;
  }

  bool checksParams() const override { return !buildsTrunks; }

  bool wants(const ast::Stmt &statement) const override {
    if (const auto *link = llvm::dyn_cast<ast::LinkStmt>(&statement))
      return isTrunk(*link) == buildsTrunks;
    if (llvm::isa<ast::HostStmt, ast::DeclarationStmt>(statement))
      return !buildsTrunks && !context.program.isHall(statement);
    return llvm::isa<ast::NetworkStmt, ast::UseStmt, ast::LengthStmt>(
        statement);
  }

  bool visit(const ast::Stmt &statement) override {
    if (const auto *link = llvm::dyn_cast<ast::LinkStmt>(&statement))
      return unroll(*link);
    if (const auto *network = llvm::dyn_cast<ast::NetworkStmt>(&statement))
      return enterNetwork(*network);
    if (const auto *host = llvm::dyn_cast<ast::HostStmt>(&statement))
      return enterHost(*host);
    if (const auto *use = llvm::dyn_cast<ast::UseStmt>(&statement)) {
      inherited.use = termTable.partList(use->parts, use->range);
      return isSet(inherited.use);
    }
    if (const auto *length = llvm::dyn_cast<ast::LengthStmt>(&statement)) {
      inherited.length =
          eval.quantity<Length>(length->length).value_or(Length());
      inherited.lengthRange = length->range;
      return static_cast<bool>(inherited.length);
    }
    return declareAdapters(llvm::cast<ast::DeclarationStmt>(statement));
  }

  //===--- Blocks ---------------------------------------------------------===//

  std::optional<ir::Network> evaluateNetwork(const ast::NetworkStmt &written) {
    ir::Network network;
    network.range = written.range;
    Speller speller(written.protocol.text);
    for (const Protocol protocol : {Protocol::InfiniBand, Protocol::Ethernet}) {
      if (written.protocol.text == spelling(protocol))
        network.protocol = protocol;
      speller.consider(spelling(protocol));
    }
    if (!network.protocol)
      diags
          .report(diag::BadValue, written.protocol.range,
                  "a network is `infiniband` or `ethernet`, not `{}`",
                  written.protocol.text)
          .suggest(speller.best(), written.protocol.range);

    const std::optional<std::string> name = eval.text(*written.name);
    const std::optional<Speed> speed = eval.quantity<Speed>(written.speed);
    const std::optional<int64_t> planes =
        written.planes
            ? eval.integer(eval.evaluate(written.planes),
                           written.planes.range(), "the planes", 1, INT32_MAX)
            : 1;
    if (!network.protocol || !name || !speed || !planes)
      return std::nullopt;
    network.name = fabric.symbols.save(*name);
    network.speed = *speed;
    network.planes = *planes;
    return network;
  }

  /// Blocks of one name are one network, if they agree.
  ir::NetworkId findOrAdd(const ir::Network &network, SourceRange where) {
    const ir::NetworkId known = fabric.findNetwork(network.name);
    if (!isSet(known) && fabric.networks.size() < maxNetworks)
      return fabric.networks.add(network);
    if (!isSet(known)) {
      eval.report(diag::LimitExceeded, where,
                  "this is network number {}; the limit is {}",
                  grouped(maxNetworks + 1), grouped(maxNetworks));
      return known;
    }
    const ir::Network &first = fabric.networks[known];
    if (first.protocol == network.protocol && first.speed == network.speed &&
        first.planes == network.planes)
      return known;
    DiagBuilder diag = eval.report(
        diag::Redefinition, where,
        "the network `{}` is given again with another protocol, speed or "
        "number of planes",
        network.name);
    diag.note(first.range, "it is first given here");
    if (!first.protocol || !network.protocol)
      diag.help("links outside any network are in the one named `default`");
    return ir::NetworkId::None;
  }

  bool enterNetwork(const ast::NetworkStmt &written) {
    const std::optional<ir::Network> network = evaluateNetwork(written);
    const llvm::SaveAndRestore inNetwork(
        inherited.network,
        network ? findOrAdd(*network, written.range) : ir::NetworkId::None);
    return isSet(inherited.network) && walkBlock(written.body);
  }

  bool enterHost(const ast::HostStmt &block) {
    const RoleId role = roles.requireDevice(block.host.role);
    if (!isSet(role))
      return false;
    const DeviceKind kind = roles.kindOf(role);
    if (kind != DeviceKind::Host && kind != DeviceKind::Either) {
      diags
          .report(diag::WrongKind, block.host.role.range,
                  "only a host can head a block, but `{}` is {}",
                  block.host.role.text, describe(kind))
          .help("to repeat statements, use `for` or `group`");
      return false;
    }
    const std::optional<PlacedName> placed =
        devices.place(*block.host.name, role);
    const llvm::SaveAndRestore outside(inherited);
    inherited.hostBlock = &block;
    return placed &&
           expander.forEachName(*block.host.name, [&](llvm::StringRef name) {
             inherited.host = devices.resolve(*placed, name);
             return isSet(inherited.host) && countDevices() &&
                    walkBlock(block.body);
           });
  }

  /// `nic N[1..8]` in a host's block. Other declarations have had their pass.
  bool declareAdapters(const ast::DeclarationStmt &declaration) {
    const RoleId role = roles.find(declaration.head.word);
    if (!inherited.hostBlock || !isSet(role) || !roles.mayBeAdapter(role))
      return true;
    const ast::Name *name = onlyName(declaration.head);
    return name && checkClauses(declaration.clauses, {}, "a declaration") &&
           expander.forEachName(*name, [&](llvm::StringRef element) {
             return isSet(devices.adapter(inherited.host, role, element,
                                          *name)) &&
                    countDevices();
           });
  }

  bool countDevices() {
    expander.size.devices =
        fabric.devices.idCount() + fabric.adapters.idCount();
    return expander.checkLimits();
  }

  //===--- Ends -----------------------------------------------------------===//

  std::optional<EndPlan> planEnd(const ast::EndPattern &end,
                                 bool isOfBlockHost) {
    EndPlan plan;
    plan.written = &end;
    const ast::Reference &adapter = isOfBlockHost ? end.first : end.second;
    if (isOfBlockHost) {
      plan.deviceRole = fabric.devices[inherited.host].role;
    } else {
      plan.device = end.first.name;
      plan.deviceRole = roles.requireDevice(end.first.role);
      if (!isSet(plan.deviceRole) || !checkKind(end, plan.deviceRole))
        return std::nullopt;
    }
    if (adapter && adapter.role.text == "waive" &&
        !isSet(roles.find("waive"))) {
      reportLoneWaiver(diags, adapter.role.range);
      return std::nullopt;
    }
    if (adapter) {
      plan.adapter = adapter.name;
      plan.adapterRole = roles.requireAdapter(adapter.role, linkClauses);
      if (!isSet(plan.adapterRole))
        return std::nullopt;
    }
    return plan;
  }

  bool checkKind(const ast::EndPattern &end, RoleId role) {
    const DeviceKind kind = roles.kindOf(role);
    if (buildsTrunks ? kind == DeviceKind::Panel : kind <= DeviceKind::Either) {
      if (!buildsTrunks || (!end.second && !end.port))
        return true;
      diags.report(diag::WrongKind, end.range,
                   "a trunk takes the next free positions of a panel, so it "
                   "names no adapter or port");
      return false;
    }
    DiagBuilder diag =
        diags.report(diag::WrongKind, end.range, "a {} cannot end at {}",
                     buildsTrunks ? "trunk" : "link", describe(kind));
    if (buildsTrunks || kind == DeviceKind::Panel)
      diag.help("a trunk joins two panels; a link passes one by `through "
                "NAME`");
    return false;
  }

  /// `body` takes a ResolvedEnd, and returns false after a fault.
  template <typename Body>
  bool forEachOnDevice(EndPlan &plan, DeviceId device, const Body &body) {
    const auto finish = [&](ir::AdapterId adapter) {
      const std::optional<ir::RequestId> request =
          plan.written->port ? context.requestFor(plan.written->port)
                             : ir::RequestId::None;
      return request && countDevices() && body({device, adapter, *request});
    };
    if (!plan.adapter)
      return finish(ir::AdapterId::None);
    return expander.forEachName(*plan.adapter, [&](llvm::StringRef name) {
      const ir::AdapterId adapter =
          devices.adapter(device, plan.adapterRole, name, *plan.adapter);
      return isSet(adapter) && finish(adapter);
    });
  }

  template <typename Body> bool forEachDevice(EndPlan &plan, const Body &body) {
    if (!plan.device)
      return body(inherited.host);
    if (!plan.placed)
      plan.placed = devices.place(*plan.device, plan.deviceRole);
    return plan.placed &&
           expander.forEachName(*plan.device, [&](llvm::StringRef name) {
             const DeviceId device =
                 devices.resolve(*plan.placed, name, plan.leftRole);
             return isSet(device) && body(device);
           });
  }

  //===--- Links ----------------------------------------------------------===//

  bool unroll(const ast::LinkStmt &link) {
    std::optional<EndPlan> left = planEnd(link.left, isSet(inherited.host));
    std::optional<EndPlan> right = planEnd(link.right, false);
    const bool clausesAreKnown =
        buildsTrunks ? checkClauses(link.clauses, trunkClauses, "a trunk")
                     : checkClauses(link.clauses, linkClauses, "a link");
    if (!left || !right || !clausesAreKnown)
      return false;
    // A trunk makes its panels: the far one has no other statement to do so.
    if (!buildsTrunks)
      right->leftRole = left->deviceRole;

    const llvm::SaveAndRestore inNetwork(inherited.network);
    if (!isSet(inherited.network) && !buildsTrunks) {
      inherited.network =
          findOrAdd({ir::defaultNetworkName, {}, {}, {}, 1}, link.range);
      if (!isSet(inherited.network))
        return false;
    }

    Unrolling unrolling{link, eval.scope.size(),
                        findClause(link.clauses, "label"),
                        findClause(link.clauses, "through"), std::nullopt};
    // Between devices of one role, each pair has checks of its own.
    const bool mayCopy = !buildsTrunks && left->deviceRole != right->deviceRole;
    Stencils stencils(eval, expander, devices, left->adapter);
    const auto linkToRight = [&](const ResolvedEnd &a) {
      if (isSet(a.adapter))
        stencils.noteAdapter(a.adapter);
      return forEachDevice(*right, [&](DeviceId device) {
        return forEachOnDevice(*right, device, [&](const ResolvedEnd &b) {
          return join(unrolling, a, b);
        });
      });
    };
    const bool isUnrolled = forEachDevice(*left, [&](DeviceId device) {
      const auto unrollStencil = [&] {
        return forEachOnDevice(*left, device, linkToRight);
      };
      return mayCopy ? stencils.make(device, unrollStencil) && countDevices()
                     : unrollStencil();
    });
    for (const EndPlan *end : {&*left, &*right})
      if (end->placed)
        devices.checkOneGroup(*end->placed);
    return isUnrolled;
  }

  bool join(Unrolling &unrolling, const ResolvedEnd &a, const ResolvedEnd &b) {
    if (!unrolling.hasFixedTerms) {
      eval.scope.takeDeepestRead();
      unrolling.terms = termTable.termsOf(unrolling.link, inherited);
      unrolling.hasFixedTerms =
          eval.scope.takeDeepestRead() <= unrolling.outerScope;
    }
    const std::optional<LinkClauses> &terms = unrolling.terms;
    if (!terms)
      return false;
    if (a.device == b.device) {
      unrolling.hasSelfLink = true;
      eval.report(diag::SelfLink, unrolling.link.range,
                  "this links `{}` to itself", fabric.nameOf(a.device))
          .counting("link")
          .help("to link each pair of a set once, start the right range after "
                "the left index: `L[I=1..8] -> L[I+1..8]`");
      return true;
    }
    if (buildsTrunks) {
      fabric.trunks.push_back({{a.device, b.device},
                               terms->statement,
                               eval.scope.frame(),
                               terms->route});
      return true;
    }
    if (!unrolling.hasSelfLink &&
        fabric.devices[a.device].role == fabric.devices[b.device].role)
      checkDirection(unrolling.link, a.device, b.device);

    ir::Link link;
    link.ends[0].device = a.device;
    link.ends[0].adapter = a.adapter;
    link.ends[1].device = b.device;
    link.ends[1].adapter = b.adapter;
    link.statement = terms->statement;
    const ir::Symbol label =
        unrolling.label ? labelOf(*unrolling.label) : ir::Symbol::None;
    if ((unrolling.label && !isSet(label)) ||
        (unrolling.through && !refreshPanels(unrolling)))
      return false;
    firstLinks.resize(fabric.statements.size(), ir::LinkId::None);
    firstLinks[link.statement] =
        std::min(firstLinks[link.statement], fabric.links.nextId());
    const ir::FrameId frame = eval.scope.frame();

    for (uint32_t i = 0; i < terms->count; ++i) {
      link.startsCount = i == 0;
      const ir::LinkId id =
          addLink(fabric, link, frame, {a.request, b.request});
      fabric.giveRoute(id, terms->route);
      if (isSet(label))
        fabric.giveLabel(id, label);
      for (const DeviceId panel : unrolling.panels)
        fabric.addPatch({id, panel});
    }
    return true;
  }

  void checkDirection(const ast::LinkStmt &link, DeviceId from, DeviceId to) {
    if (directions.insert({&link, from, to}).second &&
        directions.contains({&link, to, from}))
      eval.report(diag::LinkedBothWays, link.range,
                  "this links `{0}` to `{1}`, and `{1}` to `{0}` again",
                  fabric.nameOf(to), fabric.nameOf(from))
          .counting("pair")
          .help("one link carries both directions; for two cables, use "
                "`count 2`");
  }

  ir::Symbol labelOf(const ast::Clause &clause) {
    const ast::Value &written = clause.values.front();
    const SpecValue value = eval.valueOrText(written);
    if (value.isText() && !value.text.empty())
      return fabric.symbols.intern(value.text);
    if (value.isInteger())
      return fabric.symbols.intern(value.number.str());
    if (value)
      eval.report(diag::BadName, written.range(), "a label cannot be {}",
                  value.isText() ? "empty" : value.describe());
    return ir::Symbol::None;
  }

  bool refreshPanels(Unrolling &unrolling) {
    if (unrolling.panelsMoment &&
        eval.scope.isUnchangedSince(*unrolling.panelsMoment))
      return true;
    eval.scope.takeDeepestRead();
    unrolling.panels.clear();
    if (!findPanels(*unrolling.through, unrolling.panels))
      return false;
    unrolling.panelsMoment = eval.scope.momentOf(eval.scope.takeDeepestRead());
    return true;
  }

  bool findPanels(const ast::Clause &clause,
                  llvm::SmallVectorImpl<DeviceId> &panels) {
    for (const ast::Value &value : clause.values) {
      if (!value.name) {
        diags.report(diag::BadName, value.range(), "expected a panel's name");
        return false;
      }
      const std::optional<PlacedName> placed =
          devices.place(*value.name, RoleId::None);
      const std::optional<std::string> name = eval.text(*value.name);
      if (!placed || !name)
        return false;
      panels.push_back(devices.select(*placed, *name, DeviceKind::Panel));
      if (isSet(panels.back()))
        continue;
      if (DiagBuilder diag = eval.report(diag::UndeclaredDevice, value.range(),
                                         "there is no panel named `{}`", *name))
        diag.suggest(devices.nearestName(*name, roles.find("panel")))
            .help("a trunk makes its panels: `panel A -> panel B count 8`")
            .help("a shuffle box, cassette or coupler with no trunk is "
                  "declared: `panel {}`",
                  spellName(*name));
      return false;
    }
    return true;
  }

  ClauseTable &termTable;
  bool buildsTrunks;
  /// The links between devices of one role, by statement.
  llvm::DenseSet<std::tuple<const ast::LinkStmt *, DeviceId, DeviceId>>
      directions;
};

} // namespace

void buildLinks(PassContext &context) {
  const Stage stage("unrolling links");
  const DiagEngine &diags = context.eval.diags;
  const auto &links = context.eval.fabric.links;
  const auto pages = PageFetcher::ofRoomIn(links, links.capacity());
  ClauseTable terms(context.eval);
  LinkPass(context, terms, /*trunks=*/true).run();
  LinkPass pass(context, terms, /*trunks=*/false);
  if (!context.expander.isOverLimit)
    pass.run();
  context.eval.fabric.devices.withOmitted().releaseSpareRoom();
  context.eval.fabric.adapters.withOmitted().releaseSpareRoom();
  // A statement that failed may be the one that creates a device.
  if (!diags.hasErrors())
    context.devices.checkMentions();
  if (!diags.hasErrors())
    warnOfLinkSlips(context.eval.fabric, pass.firstLinks, context.eval.diags);
}

} // namespace fabc::elab
