// fabc size --hosts N --switch PART
#include "Messages.h"

#include "fabc/Buying/ChooseParts.h"
#include "fabc/Driver/KnownParts.h"
#include "fabc/Driver/Size.h"

namespace fabc::tool {
namespace {

using Option = cl::opt<std::string>;

llvm::Error notA(const Option &option, llvm::StringRef what) {
  return wrongCall("--{} takes {}, not `{}`", option.ArgStr, what,
                   option.getValue());
}

/// Zero unless `text` is a positive number of that dimension.
int64_t positiveThousandths(llvm::StringRef text, Dimension dimension) {
  const std::optional<Number> number =
      llvm::expectedToOptional(parseNumber(text));
  if (!number)
    return 0;
  return std::max<int64_t>(
      0,
      llvm::expectedToOptional(toThousandths(*number, dimension)).value_or(0));
}

template <Dimension D>
llvm::Error readQuantity(const Option &option, Quantity<D> &quantity) {
  if (!valueOf(option))
    return llvm::Error::success();
  quantity = {positiveThousandths(option, D)};
  return quantity ? llvm::Error::success() : notA(option, describe(D));
}

/// "3", "1.5", "3:1" or "48:16".
llvm::Error readRatio(const Option &option, Number &ratio) {
  if (!valueOf(option))
    return llvm::Error::success();
  const llvm::StringRef text = option;
  const auto [left, right] = text.split(':');
  const int64_t down = positiveThousandths(left, Dimension::None);
  const int64_t up =
      positiveThousandths(text.contains(':') ? right : "1", Dimension::None);
  if (down == 0 || up == 0)
    return notA(option, "a ratio of down to up, such as 3 or 3:1");
  ratio = Number::ratio(down, up);
  return llvm::Error::success();
}

class SizeCommand final : public Command {
  Outcome run(Operands) override {
    if (!valueOf(hosts) || !valueOf(switchPart))
      return wrongCall("`size` needs --hosts and --switch\nhelp: fabc size "
                       "--hosts 256 --rails 8 --switch MQM9700-NS2F");
    if (llvm::Error error = readFigures())
      return error;
    const auto files = llvm::vfs::getRealFileSystem();
    CompileOptions options;
    options.spec = partsFile;
    llvm::Expected<KnownParts> known = loadParts(files, options);
    if (!known)
      return known.takeError();
    Compilation &parts = *known->compilation;
    reportDiagnostics(parts.diags, parts.sources);
    if (parts.diags.hasErrors())
      return ExitStatus::InputErrors;
    if (llvm::Error error = chooseParts(parts.fabric.catalog,
                                        {switchPart.getValue(), valueOf(host),
                                         valueOf(card), valueOf(lineCard)},
                                        request))
      return error;
    llvm::Expected<std::string> spec = sizeSpec(files, options, parts, request);
    if (!spec)
      return spec.takeError();
    llvm::outs() << *spec;
    return ExitStatus::Fine;
  }

  llvm::Error readFigures() {
    if (auto error = readCount(hosts, 1, SizeRequest::mostHosts, request.hosts))
      return error;
    if (auto error = readCount(rails, 1, SizeRequest::mostPorts, request.rails))
      return error;
    if (auto error =
            readCount(planes, 1, SizeRequest::mostPlanes, request.planes))
      return error;
    if (auto error = readRatio(ratio, request.oversubscription))
      return error;
    if (auto error = readQuantity(speed, request.speed))
      return error;
    if (auto error = readQuantity(length, request.length))
      return error;
    for (const Protocol known : {Protocol::InfiniBand, Protocol::Ethernet})
      if (spelling(known).equals_insensitive(protocol))
        request.protocol = known;
    if (valueOf(protocol) && !request.protocol)
      return notA(protocol, "`infiniband` or `ethernet`");
    if (!llvm::StringRef(holdBack).ends_with("%"))
      return readCount(holdBack, 0, SizeRequest::mostPorts, request.heldPorts);
    return holdBack == "0%" ? llvm::Error::success()
                            : readQuantity(holdBack, request.heldShare);
  }

  SizeRequest request;
  Option hosts{"hosts", cl::value_desc("N"), cl::desc("how many (required)")};
  Option switchPart{"switch", cl::value_desc("PART"),
                    cl::desc("the switch of every tier (required)")};
  Option rails{"rails", cl::value_desc("N"),
               cl::desc("the adapters of each host; one a GPU by default")};
  Option planes{
      "planes", cl::value_desc("N"),
      cl::desc("separate trees, with a port of every adapter in each")};
  Option host{"host", cl::value_desc("PART"),
              cl::desc("by default, a generic server with eight GPUs")};
  Option card{"card", cl::value_desc("PART"),
              cl::desc("by default, built-in adapters or a card that suits")};
  Option lineCard{"line-card", cl::value_desc("PART"),
                  cl::desc("of a chassis; by default, the first that fits")};
  Option ratio{"oversubscription", cl::value_desc("RATIO"),
               cl::desc("the most that a leaf may have; 1:1 by default")};
  Option holdBack{"hold-back", cl::value_desc("N|N%"),
                  cl::desc("host ports of each leaf to keep for growth")};
  Option speed{"speed", cl::value_desc("SPEED"),
               cl::desc("of a host's links; the fastest by default")};
  Option protocol{"protocol", cl::value_desc("NAME"),
                  cl::desc("infiniband or ethernet, if the switch has both")};
  Option length{"length", cl::value_desc("LENGTH"),
                cl::desc("of every link; 30m by default")};
  Option partsFile{"catalog", cl::value_desc("FILE"),
                   cl::desc("add the parts that this file declares")};
};

} // namespace

extern const CommandInfo sizeCommand = {
    "size", "", "print a spec for a number of hosts", makeCommand<SizeCommand>};

} // namespace fabc::tool
