#include "Help.h"

#include "llvm/ADT/STLExtras.h"

namespace fabc::tool {
namespace {

/// "-o FILE", "--no-lock".
std::string usageOf(const cl::Option &option) {
  return fmt::format("{}{}{}{}", option.ArgStr.size() == 1 ? "-" : "--",
                     option.ArgStr, option.ValueStr.empty() ? "" : " ",
                     option.ValueStr);
}

} // namespace

std::vector<const cl::Option *> currentOptions() {
  std::vector<const cl::Option *> options;
  for (const auto &entry : cl::getRegisteredOptions())
    options.push_back(entry.second);
  llvm::sort(options, [](const cl::Option *left, const cl::Option *right) {
    return std::pair(left->ArgStr.size() > 1, left->ArgStr) <
           std::pair(right->ArgStr.size() > 1, right->ArgStr);
  });
  return options;
}

void printHelpEntry(llvm::raw_ostream &out, llvm::StringRef term,
                    llvm::StringRef meaning) {
  print(out, "  {:20}  {}\n", term, meaning);
}

void printToolHelp(llvm::raw_ostream &out) {
  out << "fabc compiles network fabric specifications.\n\n"
         "usage: fabc COMMAND [OPTIONS] OPERANDS\n\ncommands:\n";
  for (const CommandInfo *info : allCommands())
    printHelpEntry(out, fmt::format("{} {}", info->name, info->operands),
                   info->summary);
  out << "\n`fabc COMMAND --help` lists the options of a command, and\n"
         "`fabc --version` prints the version.\n\nexit status:\n"
      << exitStatusHelp;
}

void printCommandHelp(const CommandInfo &info, const Command &command,
                      llvm::raw_ostream &out) {
  print(out, "fabc {}: {}\n\nusage: fabc {} [OPTIONS] {}\n\noptions:\n",
        info.name, info.summary, info.name, info.operands);
  for (const cl::Option *option : currentOptions())
    if (option->getOptionHiddenFlag() == cl::NotHidden)
      printHelpEntry(out, usageOf(*option), option->HelpStr);
  command.printMoreHelp(out);
}

} // namespace fabc::tool
