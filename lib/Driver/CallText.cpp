#include "fabc/Driver/CallText.h"

#include "fabc/Support/CommandText.h"

namespace fabc {

std::string spellOptions(const CompileOptions &options) {
  std::string command;
  for (const std::string &define : options.elaboration.defines)
    command += " -D " + shellWord(define);
  for (const std::string &folder : options.elaboration.includeDirs)
    command += " -I " + shellWord(folder);
  if (options.lock.path)
    command += " --lock " + shellWord(*options.lock.path);
  if (options.lock.isIgnored)
    command += " --no-lock";
  for (const std::string &file : options.assets)
    command += " --assets " + shellWord(file);
  const Limits &limits = options.elaboration.limits;
  for (const auto &[name, limit] : {std::pair("links", &Limits::links),
                                    std::pair("devices", &Limits::devices),
                                    std::pair("steps", &Limits::steps)})
    if (limits.*limit != Limits().*limit)
      command += fmt::format(" --max-{} {}", name, limits.*limit);
  return command;
}

} // namespace fabc
