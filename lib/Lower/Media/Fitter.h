// Puts modules in the cages and cables on the links of one media group at a
// time.
#pragma once

#include "MediaGroups.h"
#include "Strands.h"

#include "llvm/ADT/MapVector.h"

namespace fabc::lower::media {

class Fitter {
public:
  Fitter(MediaContext &context, const MediaGroups &groups);

  /// Gives the links the first medium that suits them all, with as few of their
  /// waivers as will do. If none does, it leaves them as they were and says
  /// nothing.
  bool tryGroup(llvm::ArrayRef<ir::LinkId> links);
  /// As `tryGroup`, but reports why no medium suits them.
  void fitGroup(llvm::ArrayRef<ir::LinkId> links);

  bool holdsAssembly(ir::CageId cage) const {
    return plugged[cage] == Plugged::Direct;
  }

private:
  /// The kind of the cables in a cage, which is the same for all of them.
  enum class Plugged : uint8_t { Nothing, Straight, Splitter, Direct };

  /// One channel of a link, seen from a connector at one of its ends.
  struct ChannelEnd : LinkEnd {
    unsigned index = 0;
    Pairing *pairing = nullptr;
    const CableFit *fit = nullptr; ///< of the cable being tried
  };
  /// The channels of one connector, in source order.
  using CableRun = llvm::SmallVector<ChannelEnd, 8>;
  /// The candidates for one cord of a patched link.
  using Cords = llvm::SmallVector<Channel::Element, 2>;

  /// A module in the cages of one type that are split so many ways.
  using Seating = std::tuple<const Part *, const CageType *, unsigned>;
  /// How many combinations of a medium's modules are tried on a media group.
  static constexpr unsigned mostTries = 64;

  /// A cable of the media group, and what it is named after: the plug at an end
  /// of a link, or the jack by which that link leaves a panel.
  struct LaidCable {
    PartId part = PartId::None;
    ir::LinkId link = ir::LinkId::None;
    ir::Side side = ir::Side::A;
    unsigned connectors = 1, connector = 0; ///< of the module there
    std::optional<size_t> passage;          ///< among all of the link's

    bool operator==(const LaidCable &) const = default;
  };

  // Precedents.cpp
  /// What a media group was given. Its links and cables are counted from 0, and
  /// a segment in a trunk has no cable.
  struct Precedent {
    struct Member {
      std::array<PartId, 2> modules = {PartId::None, PartId::None};
      std::array<Plugged, 2> plugged = {Plugged::Nothing, Plugged::Nothing};
      llvm::SmallVector<ir::Segment, 2> segments;

      bool operator==(const Member &) const = default;
    };
    std::vector<Member> members;
    std::vector<LaidCable> cables;

    bool operator==(const Precedent &) const = default;
  };
  static std::vector<Length> listSoldLengths(const ir::Fabric &fabric);
  /// False for a group that neither sets nor follows a precedent.
  bool kindOf(llvm::ArrayRef<ir::LinkId> links, MemoKey &key);
  /// Of the group that `tryMedia` has just fitted.
  Precedent precedentOf(llvm::ArrayRef<ir::LinkId> links) const;
  void follow(const Precedent &precedent, llvm::ArrayRef<ir::LinkId> links);
  bool agreesWith(const Precedent &precedent, llvm::ArrayRef<ir::LinkId> links);

  // Waiving.cpp
  /// The faults that are excused for the links of each statement.
  using Excuses = llvm::SmallMapVector<ir::StatementId, FaultSet, 2>;
  bool tryWaiving(llvm::ArrayRef<ir::LinkId> links);
  bool tryExcusing(llvm::ArrayRef<ir::LinkId> links, const Excuses &excuses);

  // Fitter.cpp
  bool tryMedia(llvm::ArrayRef<ir::LinkId> links);
  bool searchModules(llvm::ArrayRef<ir::LinkId> links, unsigned &triesLeft);
  Obstacle fitAll(llvm::ArrayRef<ir::LinkId> links);
  bool fitAllPlainly(llvm::ArrayRef<ir::LinkId> links);
  void undo(llvm::ArrayRef<ir::LinkId> links);
  Obstacle fitLink(ir::LinkId link);
  Obstacle seatModule(LinkEnd end);
  Obstacle checkModule(llvm::ArrayRef<LinkEnd> ends, LinkEnd lead,
                       const Part &module);
  bool reaches(llvm::ArrayRef<LinkEnd> ends, const Choice::Option &offer) const;
  Obstacle pairUp(ir::LinkId link, Pairing *&pairing);

  /// Of links that share a part, the first of those whose list ranks highest.
  template <typename End> const End &leadOf(llvm::ArrayRef<End> ends) const {
    const End *lead = &ends.front();
    for (const End &end : ends.drop_front())
      if (context.choices.of(end.link).kind >
          context.choices.of(lead->link).kind)
        lead = &end;
    return *lead;
  }
  /// Whether a link has a say in the parts that `lead` proposes.
  bool hasSay(ir::LinkId link, ir::LinkId lead) const {
    return link != lead &&
           (context.choices.of(lead).kind != Choice::Kind::Pinned ||
            context.choices.of(link).isExact());
  }

  // Runs.cpp: links with no panel between their ends.
  Obstacle gather(const ChannelEnd &seed, CableRun &run);
  Obstacle layRun(const ChannelEnd &seed);
  Obstacle tryCable(CableRun &run, ir::LinkId lead, const Part &listed);
  Obstacle checkRun(CableRun &run, ir::LinkId lead, const Part &listed);
  Obstacle checkFarEnds(const CableRun &run, const Part &listed);
  Obstacle chooseLength(const CableRun &run, ir::LinkId lead,
                        const Part &listed, size_t &index) const;
  Obstacle checkUnmixed(LinkEnd end, const Part &cable, size_t cord) const;
  void plug(LinkEnd end, const Part &cable);
  /// Named after the plug at that end.
  static LaidCable cableAt(const ChannelEnd &channelEnd, const Part &part);
  ir::CableId addCable(const LaidCable &cable);
  ir::Endpoint namesakeOf(const LaidCable &cable);
  ir::Segment &segmentOf(ir::LinkId link, unsigned channels, unsigned channel,
                         size_t index);

  // Shuffles.cpp
  Obstacle gatherShuffle(const ChannelEnd &seed, CableRun &all);
  Obstacle layShuffle(const ChannelEnd &seed, ir::LinkId runLead);
  Obstacle tryShuffle(CableRun &all, ir::LinkId lead, const Part &listed);

  // Cords.cpp: patched links.
  Obstacle layPatched(const ChannelEnd &channelEnd, const Path &path);
  Obstacle findCords(const ChannelEnd &channelEnd, const Path &path,
                     size_t index, Cords &cords);
  Obstacle gatherCord(const ChannelEnd &channelEnd, const Path &path,
                      size_t index, CableRun &run);
  /// Which of its own cords a member of that run has in it.
  size_t cordOf(const ChannelEnd &member, const Path &path, size_t index) const;
  CordSocket socketIn(const ir::Passage &passage, size_t face) const;
  std::array<CordSocket, 2> socketsOf(const ChannelEnd &channelEnd,
                                      const Path &path, size_t index) const;
  Obstacle chooseCords(const ChannelEnd &channelEnd, const Path &path,
                       llvm::ArrayRef<Cords> cords, Cords &chosen);
  void addCord(const ChannelEnd &channelEnd, const Path &path, size_t index,
               const Channel::Element &cord);
  /// Gives a channel its segments in trunks.
  void passTrunks(const Path &path, unsigned channel);

  MediaContext &context;
  ir::Fabric &fabric;
  const MediaGroups &groups;
  Store<ir::CageId, Plugged> plugged;
  /// Of all the families that any list names, shortest first.
  const std::vector<Length> soldLengths;
  llvm::StringMap<Precedent> precedents; ///< by the kind of their groups
  /// The link whose list gives the media group its media, and the one being
  /// tried.
  ir::LinkId leader = ir::LinkId::None;
  const Part *medium = nullptr;
  llvm::SmallVector<Attempt> attempts; ///< the media that failed it
  /// What `use` lists gave the latest try, and what they may not give the next.
  llvm::SmallVector<Seating, 4> seated, barred;
  /// How many of each the fabric had before this media group.
  size_t cablesBefore = 0, segmentsBefore = 0;
  llvm::SmallVector<LaidCable> groupCables; ///< since then
};

} // namespace fabc::lower::media
