// What the JSON of a diff and of a plan have in common.
#pragma once

#include "fabc/Change/Changes.h"
#include "fabc/Support/NaturalOrder.h"
#include "fabc/Support/Utf8.h"

#include "llvm/Support/JSON.h"

namespace fabc::diff {

class ChangeJsonWriter {
protected:
  explicit ChangeJsonWriter(llvm::raw_ostream &out) : json(out, 2) {}

  static llvm::json::Value valueOf(llvm::StringRef text) {
    if (text.empty())
      return nullptr;
    return asUtf8(text);
  }
  void text(llvm::StringRef key, llvm::StringRef value) {
    json.attribute(key, valueOf(value));
  }
  template <typename Texts>
  void texts(llvm::StringRef key, const Texts &items) {
    json.attributeArray(key, [&] {
      for (const auto &item : items)
        json.value(valueOf(item));
    });
  }
  void percent(llvm::StringRef key, Percent share) {
    json.attributeBegin(key);
    json.rawValue(share.decimal());
    json.attributeEnd();
  }
  void headrooms(llvm::StringRef key, llvm::ArrayRef<Headroom> all) {
    json.attributeArray(key, [&] {
      for (Headroom least : all)
        json.object([&] {
          text("network", least.network);
          percent("percent", least.share);
          llvm::sort(least.switches, NaturalOrder());
          texts("switches", least.switches);
        });
    });
  }

  llvm::json::OStream json;
};

} // namespace fabc::diff
