#include "XmlArchive.h"

#include "fabc/Formats/SheetFile.h"

#include "llvm/Support/MathExtras.h"

#include <expat.h>
#include <zip.h>

namespace fabc::xlsx {
namespace {

llvm::StringRef withoutPrefix(llvm::StringRef name) {
  return name.substr(name.find(':') + 1);
}

XmlVisitor &visitorOf(void *parser) {
  return *static_cast<XmlVisitor *>(
      XML_GetUserData(static_cast<XML_Parser>(parser)));
}

using ExpatParser = std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)>;

ExpatParser makeParser(XmlVisitor &visitor) {
  ExpatParser parser(XML_ParserCreate(nullptr), XML_ParserFree);
  XML_SetUserData(parser.get(), &visitor);
  XML_UseParserAsHandlerArg(parser.get());
  XML_SetElementHandler(
      parser.get(),
      [](void *self, const char *name, const char **attributes) {
        visitorOf(self).start({withoutPrefix(name), attributes});
      },
      [](void *self, const char *name) {
        visitorOf(self).end(withoutPrefix(name));
      });
  XML_SetCharacterDataHandler(
      parser.get(), [](void *self, const char *text, int size) {
        visitorOf(self).text({text, static_cast<size_t>(size)});
      });
  // No workbook has one, and its entities could grow past the limit.
  XML_SetStartDoctypeDeclHandler(
      parser.get(),
      [](void *self, const char *, const char *, const char *, int) {
        XML_StopParser(static_cast<XML_Parser>(self), XML_FALSE);
      });
  return parser;
}

} // namespace

llvm::StringRef XmlElement::operator[](llvm::StringRef attribute) const {
  for (const char **pair = attributes; *pair; pair += 2)
    if (withoutPrefix(pair[0]) == attribute)
      return pair[1];
  return {};
}

XmlArchive::XmlArchive(llvm::StringRef bytes) : archive(nullptr, zip_discard) {
  zip_source_t *source =
      zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  archive.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (!archive) {
    zip_source_free(source);
    fail("is a workbook or an archive that is damaged or cut short");
    return;
  }
  uint64_t declared = 0;
  for (zip_int64_t index = zip_get_num_entries(archive.get(), 0); index-- > 0;)
    if (zip_stat_t entry; zip_stat_index(archive.get(), index, 0, &entry) == 0)
      declared = llvm::SaturatingAdd<uint64_t>(declared, entry.size);
  if (declared > mostWorkbookBytes)
    failAsTooLarge();
}

void XmlArchive::fail(llvm::StringRef clause) {
  if (firstFault.empty())
    firstFault = clause.str();
}

void XmlArchive::failAsTooLarge() {
  fail(
      fmt::format("unpacks to more than {} bytes", grouped(mostWorkbookBytes)));
}

bool XmlArchive::has(const std::string &path) const {
  return archive && zip_name_locate(archive.get(), path.c_str(), 0) >= 0;
}

void XmlArchive::read(const std::string &path, XmlVisitor &visitor) {
  if (!firstFault.empty())
    return;
  const auto failWith = [&](const char *reason) {
    fail(fmt::format("is damaged, in `{}`: {}", path, reason));
  };
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t *)> file(
      zip_fopen(archive.get(), path.c_str(), 0), zip_fclose);
  if (!file)
    return failWith(zip_strerror(archive.get()));
  const ExpatParser parser = makeParser(visitor);
  std::string piece(size_t{1} << 16, '\0');
  for (zip_int64_t size = 1; size > 0 && firstFault.empty();) {
    size = zip_fread(file.get(), piece.data(), piece.size());
    if (size < 0)
      return failWith(zip_file_strerror(file.get()));
    if ((bytesRead += size) > mostWorkbookBytes)
      return failAsTooLarge();
    if (XML_Parse(parser.get(), piece.data(), static_cast<int>(size),
                  size == 0) != XML_STATUS_OK)
      failWith(XML_ErrorString(XML_GetErrorCode(parser.get())));
  }
}

} // namespace fabc::xlsx
