// Completion scripts for bash, zsh and fish.
#include "Manual.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::tool {
namespace {

std::string spaced(llvm::ArrayRef<llvm::StringRef> words) {
  return llvm::join(words, " ");
}

std::string withBackslashes(llvm::StringRef text, llvm::StringRef special) {
  std::string result;
  for (const char c : text) {
    if (special.contains(c))
      result += '\\';
    result += c;
  }
  return result;
}

/// As one word of zsh or fish.
std::string shellWord(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> pieces;
  text.split(pieces, '\'');
  return "'" + llvm::join(pieces, "'\\''") + "'";
}

std::string bashAction(const OptionManual &option) {
  if (option.takesFolder())
    return "compopt -o dirnames";
  if (option.takesFile())
    return "compopt -o default";
  return fmt::format("words='{}'", spaced(option.choices));
}

void writeBashCommand(const CommandManual &command, llvm::raw_ostream &out) {
  std::vector<llvm::StringRef> names, valued;
  print(out, "  {})\n    case $previous in\n", command.info->name);
  for (const OptionManual &option : command.options) {
    names.emplace_back(option.name);
    if (option.value.empty())
      continue;
    valued.emplace_back(option.name);
    print(out, "    {}) {} ;;\n", option.name, bashAction(option));
  }
  print(out,
        "    *) _fabc_operand '{}' '{}' '{}' ;;\n"
        "    esac\n"
        "    ;;\n",
        spaced(names), spaced(valued), spaced(command.choices));
}

std::string zshSpec(const OptionManual &option) {
  const std::string meaning = withBackslashes(option.meaning, "[]:");
  if (option.value.empty())
    return fmt::format("{}[{}]", option.name, meaning);
  const std::string action = option.takesFolder() ? "_files -/"
                             : option.takesFile() ? "_files"
                             : option.choices.empty()
                                 ? " "
                                 : "(" + spaced(option.choices) + ")";
  return fmt::format("*{}{}[{}]:{}:{}", option.name,
                     option.name.starts_with("--") ? "=" : "", meaning,
                     option.value, action);
}

std::string fishArguments(const OptionManual &option) {
  if (option.value.empty())
    return "";
  if (option.takesFolder())
    return " -x -a '(__fish_complete_directories)'";
  if (option.takesFile())
    return " -r -F";
  return " -x -a " + shellWord(spaced(option.choices));
}

} // namespace

void writeBashCompletion(Manual manual, llvm::raw_ostream &out) {
  out << R"(# Completion of fabc in bash, made by `fabc generate bash`.

# Takes the options, those of them with a value, and the first operand's choices.
_fabc_operand() {
  local index operands=0
  for ((index = 2; index < COMP_CWORD; index++)); do
    [[ ${COMP_WORDS[index]} == [-=]* || ${COMP_WORDS[index - 1]} == = ||
      " $2 " == *" ${COMP_WORDS[index - 1]} "* ]] || operands=1
  done
  if [[ $current == -* ]]; then
    words=$1
  elif [[ $3 ]] && ((operands == 0)); then
    words=$3
  else
    compopt -o default
  fi
}

_fabc() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local command=${COMP_WORDS[1]} words=
  # bash splits --name=value into three words.
  [[ $current != = ]] || current=
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  ((COMP_CWORD > 1)) || command=help
  case $command in
  help) words='--help --version)";
  for (const CommandManual &command : manual)
    out << ' ' << command.info->name;
  out << "' ;;\n";
  for (const CommandManual &command : manual)
    writeBashCommand(command, out);
  out << R"(  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _fabc fabc
)";
}

void writeZshCompletion(Manual manual, llvm::raw_ostream &out) {
  out << "#compdef fabc\n"
         "# Completion of fabc in zsh, made by `fabc generate zsh`.\n\n"
         "if ((CURRENT == 2)); then\n  local -a subcommands=(\n";
  for (const CommandManual &command : manual)
    print(out, "    {}\n",
          shellWord(
              fmt::format("{}:{}", command.info->name, command.info->summary)));
  out << "  )\n  _describe command subcommands\n  return\nfi\n\n"
         "shift words\n((CURRENT--))\ncase $words[1] in\n";
  for (const CommandManual &command : manual) {
    print(out, "{})\n  _arguments \\\n", command.info->name);
    for (const OptionManual &option : command.options)
      print(out, "    {} \\\n", shellWord(zshSpec(option)));
    if (!command.choices.empty())
      print(out, "    '1:name:({})' \\\n", spaced(command.choices));
    out << "    '*:file:_files'\n  ;;\n";
  }
  out << "esac\n";
}

void writeFishCompletion(Manual manual, llvm::raw_ostream &out) {
  out << "# Completion of fabc in fish, made by `fabc generate fish`.\n\n"
         "function __fabc_runs\n"
         "    set -l words (commandline -opc)\n"
         "    test \"$words[2]\" = $argv[1]\n"
         "end\n";
  for (const CommandManual &command : manual) {
    const llvm::StringRef name = command.info->name;
    print(out, "\ncomplete -c fabc -n __fish_use_subcommand -f -a {} -d {}\n",
          name, shellWord(command.info->summary));
    if (!command.choices.empty())
      print(out,
            "complete -c fabc -n '__fabc_runs {0}; and not "
            "__fish_seen_subcommand_from {1}' -f -a '{1}'\n",
            name, spaced(command.choices));
    for (const OptionManual &option : command.options)
      print(out, "complete -c fabc -n '__fabc_runs {}' -{} {}{} -d {}\n", name,
            option.name.starts_with("--") ? 'l' : 's',
            llvm::StringRef(option.name).ltrim('-'), fishArguments(option),
            shellWord(option.meaning));
  }
}

} // namespace fabc::tool
