// Go to definition.
#include "Features.h"
#include "Mention.h"

namespace fabc::server {
namespace {

SourceRange definitionOf(Snapshot &snapshot, const CursorMention &mention) {
  const ir::Fabric &fabric = snapshot.fabric();
  switch (mention.kind) {
  case CursorMention::Kind::None:
  case CursorMention::Kind::Code:
  case CursorMention::Kind::Function:
    break;
  case CursorMention::Kind::Template:
    return mention.pattern ? mention.pattern->name.range : SourceRange();
  case CursorMention::Kind::Parameter:
    return mention.parameter->name.range;
  case CursorMention::Kind::Variable:
    return mention.variable.range;
  case CursorMention::Kind::Role:
    if (const ir::RoleId role = fabric.findRole(mention.text); isSet(role))
      return fabric.roles[role].range;
    break;
  case CursorMention::Kind::Part:
    if (const Part *part = fabric.catalog.find(mention.text))
      return part->range.isValid() || !isSet(part->family)
                 ? part->range
                 : fabric.catalog[part->family].range;
    break;
  case CursorMention::Kind::Import:
    return {snapshot.targetOf(*llvm::cast<ast::ImportStmt>(mention.statement))};
  case CursorMention::Kind::Device:
    if (const ir::DeviceId device = firstDeviceOf(snapshot, mention);
        isSet(device) && isSet(fabric.devices[device].site))
      return fabric.sites[fabric.devices[device].site];
    break;
  case CursorMention::Kind::Port:
    if (const ir::Pool *pool = poolOf(fabric, mention))
      return pool->range;
    if (const Bay *bay = bayOf(snapshot, mention))
      return fabric.catalog[bay->card].range;
    break;
  }
  return {};
}

} // namespace

json::Value definition(const Workspace &workspace, const Cursor &cursor) {
  SourceRange range = definitionOf(cursor.snapshot, mentionAt(cursor));
  // What a built-in template makes, the user has defined with a `make`.
  if (const SourceManager &sources = cursor.snapshot.sources();
      !sources.isBuiltIn(cursor.file))
    range = sources.inUsersFile(range);
  if (const auto location = workspace.locate(cursor.snapshot, range))
    return jsonOf(*location);
  return nullptr;
}

} // namespace fabc::server
