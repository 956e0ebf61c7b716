#include "Reporter.h"

#include "llvm/Support/Path.h"

namespace fabc::capture {
namespace {

constexpr llvm::StringLiteral toolWords[] = {
    "lldp", "mlxlink", "ethtool", "inventory", "eeprom", "transceiver"};
constexpr llvm::StringLiteral wordGaps = "-_.";

/// "leaf1" for "captures/lldp-leaf1.json".
llvm::StringRef stemOf(llvm::StringRef path) {
  llvm::StringRef name = llvm::sys::path::filename(path);
  for (const llvm::StringRef ending :
       {".json", ".json0", ".txt", ".log", ".out", ".raw"})
    name.consume_back_insensitive(ending);
  for (const llvm::StringRef word : toolWords) {
    if (llvm::StringRef rest = name; rest.consume_back_insensitive(word) &&
                                     rest.size() > 1 &&
                                     wordGaps.contains(rest.back()))
      name = rest.drop_back();
    if (llvm::StringRef rest = name; rest.consume_front_insensitive(word) &&
                                     rest.size() > 1 &&
                                     wordGaps.contains(rest.front()))
      name = rest.drop_front();
  }
  return name;
}

/// "leaf1" for "-p 22 admin@leaf1 show lldp neighbors".
llvm::StringRef targetOfSsh(llvm::StringRef arguments) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(arguments, words);
  for (size_t at = 0; at < words.size(); ++at) {
    const llvm::StringRef word = words[at];
    if (!word.starts_with("-"))
      return word.substr(word.rfind('@') + 1);
    const bool takesValue =
        word.size() == 2 && llvm::StringRef("FJilop").contains(word[1]);
    at += takesValue ? 1 : 0;
  }
  return {};
}

} // namespace

bool isHostPortName(llvm::StringRef word) {
  return llvm::any_of(word, llvm::isDigit) &&
         llvm::all_of(word,
                      [](char c) { return llvm::isAlnum(c) || c == '_'; }) &&
         llvm::any_of(
             std::array{"mlx4_", "mlx5_", "eth", "enp", "enP", "ens", "eno",
                        "ib", "swp", "rocep"},
             [&](const char *start) { return word.starts_with(start); });
}

Reporter::Reporter(const Input &source)
    : input(source), nodes(source),
      stem(stemOf(source.sources.nameOf(source.file))),
      hasSeveralLogins(source.text.count("ssh ") > 1) {
  // What pdsh has printed is named "FILE:HOST".
  if (stem.contains(':') && !input.hints.device.empty())
    stem = stemOf(stem.rsplit(':').first);
  portStart = stem.size();
  for (size_t at = 0; at < stem.size(); ++at)
    if ((at == 0 || wordGaps.contains(stem[at - 1])) &&
        isHostPortName(stem.substr(at)))
      portStart = at;
}

llvm::StringRef Reporter::hostOfPrompt(llvm::StringRef line) const {
  const size_t mark = line.find_first_of("#$>");
  const llvm::StringRef command = line.substr(mark);
  if (llvm::none_of(toolWords, [&](llvm::StringRef word) {
        return command.contains(word);
      }))
    return {};
  // An address or an alias is a worse name than that of the file.
  if (command.contains("ssh "))
    return hasSeveralLogins || !prompted.empty()
               ? targetOfSsh(command.split("ssh ").second)
               : llvm::StringRef();
  llvm::StringRef prompt = line.take_front(mark);
  const auto isNamePart = [](char c) {
    return llvm::isAlnum(c) || wordGaps.contains(c);
  };
  if (prompt.contains('@'))
    return prompt.split('@').second.take_while(isNamePart);
  prompt = prompt.split('(').first;
  return llvm::all_of(prompt, isNamePart) ? prompt : llvm::StringRef();
}

SeenNodeId Reporter::nodeOr(llvm::StringRef ofFile) {
  if (!input.hints.device.empty())
    return nodes.get(input.hints.device);
  return nodes.get(prompted.empty() ? ofFile : prompted);
}

SeenNodeId Reporter::node() { return nodeOr(stem); }

SeenNodeId Reporter::nodeOfOnePort() {
  return nodeOr(portStart == 0 ? stem
                               : stem.take_front(portStart).rtrim(wordGaps));
}

llvm::StringRef Reporter::port() const {
  return input.hints.port.empty() ? stem.substr(portStart) : input.hints.port;
}

} // namespace fabc::capture
