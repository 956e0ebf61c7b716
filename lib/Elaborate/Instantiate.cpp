// Gives each `make` a copy of its template. All is checked and sized first,
// since a few templates that each make the next twice come to billions.
#include "Program.h"

#include "fabc/Catalog/Catalog.h"
#include "fabc/Support/Codes/Elaborate.h"
#include "fabc/Syntax/Packed.h"

#include "llvm/ADT/StringMap.h"

namespace fabc::elab {
namespace {

constexpr size_t maxMakeDepth = 32;
constexpr uint64_t maxMadeBytes = 100'000'000;

using Makes = std::vector<const ast::MakeStmt *>;

struct KnownTemplate {
  const ast::TemplateStmt *statement = nullptr;
  /// The position of each parameter.
  llvm::StringMap<size_t> parameters;
  size_t requiredCount = 0;
  Makes makes;
  enum class Progress : uint8_t { Unseen, Open, Sound, Faulty };
  Progress progress = Progress::Unseen;
  /// With all that it makes: its text, and how deep its templates nest.
  uint64_t bytes = 0;
  size_t depth = 1;
  llvm::StringRef packed;
};

bool isInLibrary(llvm::StringRef name) {
  const std::string head = fmt::format("\ntemplate {}(", name);
  return llvm::any_of(embeddedCatalogFiles(), [&](const EmbeddedFile &file) {
    return file.name.starts_with(topologyLibrary) && file.text.contains(head);
  });
}

class Instantiator {
public:
  Instantiator(Program &loaded, SourceManager &manager, DiagEngine &engine)
      : program(loaded), sources(manager), diags(engine) {}

  void run() {
    Makes makes;
    for (const ast::File &file : program.files)
      for (const ast::Stmt *statement : file.statements) {
        if (const auto *pattern = llvm::dyn_cast<ast::TemplateStmt>(statement))
          define(*pattern);
        else
          collectMakes(statement, makes);
      }
    for (KnownTemplate &definition : definitions)
      measure(definition);

    llvm::erase_if(makes, [&](const ast::MakeStmt *make) {
      const KnownTemplate *definition = check(*make);
      return !definition ||
             definition->progress != KnownTemplate::Progress::Sound;
    });
    if (fit(makes))
      for (const ast::MakeStmt *make : makes)
        instantiate(*make);
  }

private:
  //===--- Definitions ----------------------------------------------------===//

  void collectMakes(ast::Block block, Makes &makes) {
    for (const ast::Stmt *statement : block) {
      if (const auto *make = llvm::dyn_cast<ast::MakeStmt>(statement))
        makes.push_back(make);
      else if (llvm::isa<ast::TemplateStmt>(statement))
        diags
            .report(diag::MisplacedStatement, statement->range,
                    "a template cannot stand inside a block")
            .help("move it out, and give it what it needs as arguments");
      else
        collectMakes(ast::blockOf(*statement), makes);
    }
  }

  void define(const ast::TemplateStmt &statement) {
    KnownTemplate &definition = definitions.emplace_back();
    definition.statement = &statement;
    definition.bytes = statement.range.end - statement.range.begin;
    collectMakes(statement.body, definition.makes);

    const auto [known, isNew] =
        (sources.isBuiltIn(statement.range.file) ? builtIn : own)
            .try_emplace(statement.name.text, &definition);
    if (!isNew)
      reportTwice("template", statement.name, known->second->statement->name);
    for (const auto [index, parameter] :
         llvm::enumerate(statement.parameters)) {
      const auto [first, isFirst] =
          definition.parameters.try_emplace(parameter.name.text, index);
      definition.requiredCount += parameter.usual ? 0 : 1;
      if (isFirst)
        continue;
      reportTwice("parameter", parameter.name,
                  statement.parameters[first->second].name);
      definition.progress = KnownTemplate::Progress::Faulty;
    }
    for (const ast::Stmt *inner : statement.body)
      if (const auto *let = llvm::dyn_cast<ast::LetStmt>(inner);
          let && let->isParam && definition.parameters.contains(let->name.text))
        reportTwice(
            "parameter", let->name,
            statement.parameters[definition.parameters[let->name.text]].name);
  }

  void reportTwice(llvm::StringRef what, const ast::Word &name,
                   const ast::Word &first) {
    diags
        .report(diag::Redefinition, name.range, "the {} `{}` is given twice",
                what, name.text)
        .note(first.range, "it is first given here");
  }

  /// A user's template wins over a built-in one, so that the library can grow;
  /// but not inside the library.
  KnownTemplate *find(const ast::MakeStmt &make) const {
    KnownTemplate *usersOwn = sources.isBuiltIn(make.range.file)
                                  ? nullptr
                                  : own.lookup(make.name.text);
    return usersOwn ? usersOwn : builtIn.lookup(make.name.text);
  }

  //===--- Checks ---------------------------------------------------------===//

  /// Null after a fault in the `make` itself.
  KnownTemplate *check(const ast::MakeStmt &make) {
    KnownTemplate *definition = find(make);
    if (!definition) {
      reportUnknown(make.name);
      return nullptr;
    }
    const ast::TemplateStmt &pattern = *definition->statement;
    llvm::SmallDenseMap<size_t, const ast::Argument *, 16> given;
    size_t required = 0;
    for (const ast::Argument &argument : make.arguments) {
      const auto position = definition->parameters.find(argument.name.text);
      if (position == definition->parameters.end()) {
        reportUnknown(argument.name, pattern);
        return nullptr;
      }
      const auto [first, isNew] =
          given.try_emplace(position->second, &argument);
      if (!isNew) {
        reportTwice("argument", argument.name, first->second->name);
        return nullptr;
      }
      const ast::Parameter &parameter = pattern.parameters[position->second];
      if (parameter.isRole && !llvm::isa<ast::VariableExpr>(argument.value)) {
        diags
            .report(diag::WrongType, argument.value->range,
                    "`{}` takes a role, and not a value", argument.name.text)
            .note(parameter.range, "the parameter is here")
            .help("name a role, with no quotes");
        return nullptr;
      }
      required += parameter.usual ? 0 : 1;
    }
    if (required == definition->requiredCount)
      return definition;

    std::vector<std::string> missing;
    for (const auto [index, parameter] : llvm::enumerate(pattern.parameters))
      if (!parameter.usual && !given.contains(index))
        missing.push_back(fmt::format("`{}`", parameter.name.text));
    diags
        .report(diag::BadArgument, make.range, "`{}` needs the argument{} {}",
                make.name.text, missing.size() == 1 ? "" : "s", listed(missing))
        .note(pattern.name.range, "the template is here");
    return nullptr;
  }

  /// `template pod < ... >` has the shape of a host's block.
  const ast::Name *findHeadWithoutParameters(llvm::StringRef name) const {
    for (const ast::File &file : program.files)
      for (const ast::Stmt *statement : file.statements)
        if (const auto *block = llvm::dyn_cast<ast::HostStmt>(statement);
            block && block->host.role.text == "template" &&
            block->host.name->plainText() == name)
          return block->host.name;
    return nullptr;
  }

  void reportUnknown(const ast::Word &name) {
    DiagBuilder diag = diags.report(diag::UnknownTemplate, name.range,
                                    "there is no template `{}`", name.text);
    if (!diag)
      return;
    if (isInLibrary(name.text)) {
      diag.help("it is built in: add `import {}`", topologyLibrary);
      return;
    }
    if (const ast::Name *head = findHeadWithoutParameters(name.text)) {
      diag.note(head->range, "this lacks its parentheses")
          .help("write `template {}() < ... >`", name.text);
      return;
    }
    Speller speller(name.text);
    std::vector<std::string> names;
    for (const KnownTemplate &known : definitions) {
      speller.consider(known.statement->name.text);
      names.push_back(fmt::format("`{}`", known.statement->name.text));
    }
    diag.suggest(speller.best(), name.range);
    if (names.empty())
      diag.help("write a `template`, or add `import {}` for the built-in ones",
                topologyLibrary);
    else if (speller.best().empty())
      diag.help("the templates are {}", listed(names, "and", 16));
  }

  void reportUnknown(const ast::Word &argument,
                     const ast::TemplateStmt &pattern) {
    DiagBuilder diag =
        diags.report(diag::BadArgument, argument.range, "`{}` takes no `{}`",
                     pattern.name.text, argument.text);
    if (!diag)
      return;
    Speller speller(argument.text);
    std::vector<std::string> names;
    for (const ast::Parameter &parameter : pattern.parameters) {
      speller.consider(parameter.name.text);
      names.push_back(fmt::format("`{}`", parameter.name.text));
    }
    diag.note(pattern.name.range, "the template is here")
        .suggest(speller.best(), argument.range);
    if (speller.best().empty())
      diag.help("it takes {}",
                names.empty() ? "no arguments" : listed(names, "and", 24));
  }

  /// Checks and sizes a template, after those that it makes.
  void measure(KnownTemplate &definition) {
    using Progress = KnownTemplate::Progress;
    if (definition.progress != Progress::Unseen)
      return;
    definition.progress = Progress::Open;
    bool isSound = true;
    for (const ast::MakeStmt *make : definition.makes) {
      KnownTemplate *made = check(*make);
      path.push_back(make);
      if (made && made->progress == Progress::Open) {
        reportCycle(*made);
      } else if (made && path.size() + made->depth > maxMakeDepth) {
        reportDepth(*make);
        made = nullptr;
      } else if (made) {
        measure(*made);
      }
      path.pop_back();
      if (!made || made->progress != Progress::Sound) {
        isSound = false;
        continue;
      }
      definition.bytes = llvm::SaturatingAdd(definition.bytes, made->bytes);
      definition.depth = std::max(definition.depth, made->depth + 1);
    }
    definition.progress = isSound ? Progress::Sound : Progress::Faulty;
  }

  void reportDepth(const ast::MakeStmt &make) {
    if (!std::exchange(hasReportedDepth, true))
      diags.report(diag::LimitExceeded, make.range,
                   "templates make each other more than {} deep here",
                   maxMakeDepth);
  }

  void reportCycle(const KnownTemplate &again) {
    const ast::TemplateStmt &pattern = *again.statement;
    DiagBuilder diag =
        diags.report(diag::TemplateCycle, path.back()->range,
                     "the template `{}` makes itself", pattern.name.text);
    const auto first = llvm::find_if(path, [&](const ast::MakeStmt *make) {
      return llvm::is_contained(again.makes, make);
    });
    for (const ast::MakeStmt *step : llvm::make_range(first, path.end() - 1))
      diag.note(step->range, "through `{}`, made here", step->name.text);
    diag.help("repeat statements with `for` or `group`");
  }

  bool fit(const Makes &makes) {
    uint64_t bytes = 0;
    for (const ast::MakeStmt *make : makes) {
      bytes = llvm::SaturatingAdd(bytes, find(*make)->bytes);
      if (bytes <= maxMadeBytes)
        continue;
      diags
          .report(diag::LimitExceeded, make->range,
                  "with this `make`, the templates written out come to at "
                  "least {} bytes; the limit is {}",
                  grouped(bytes), grouped(maxMadeBytes))
          .help("a `make` in a `for` or `group` counts once");
      return false;
    }
    return true;
  }

  //===--- Copies ---------------------------------------------------------===//

  void instantiate(const ast::MakeStmt &make) {
    KnownTemplate &definition = *find(make);
    const ast::Stmt *written = definition.statement;
    const llvm::StringRef text = sources.textOf(written->range.file);
    if (definition.packed.empty())
      definition.packed =
          llvm::StringRef(packTree(written, text)).copy(program.arena);
    const FileId file = sources.addInstance(written->range.file, make.range);

    Instance &instance = program.instances.emplace_back();
    program.madeBy[&make] = &instance;
    instance.make = &make;
    instance.definition = definition.statement;
    instance.copy = llvm::cast<ast::TemplateStmt>(
        unpackTree(definition.packed, text, file, program.arena).front());
    instance.given.resize(instance.copy->parameters.size());
    for (const ast::Argument &argument : make.arguments)
      instance.given[definition.parameters[argument.name.text]].argument =
          &argument;
    for (auto [parameter, given] :
         llvm::zip(instance.copy->parameters, instance.given)) {
      if (!parameter.isRole)
        continue;
      const auto *role = llvm::cast<ast::VariableExpr>(
          given.argument ? given.argument->value : parameter.usual);
      given.role = program.roleMeant({role->name, role->range});
      program.roleArguments[{file, parameter.name.text}] = given.role;
    }

    Makes inner;
    if (!definition.makes.empty())
      collectMakes(instance.copy->body, inner);
    for (const ast::MakeStmt *next : inner)
      instantiate(*next);
  }

  Program &program;
  SourceManager &sources;
  DiagEngine &diags;
  std::deque<KnownTemplate> definitions;
  llvm::StringMap<KnownTemplate *> own, builtIn;
  /// From the template being measured to the `make` at hand.
  Makes path;
  bool hasReportedDepth = false;
};

} // namespace

void instantiateTemplates(Program &program, SourceManager &sources,
                          DiagEngine &diags) {
  Instantiator(program, sources, diags).run();
}

} // namespace fabc::elab
