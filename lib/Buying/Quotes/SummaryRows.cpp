#include "SummaryRows.h"

#include "fabc/Formats/Sheet.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::quotes {
namespace {

constexpr llvm::StringLiteral
    totalWords = "total|totals|subtotal|sum|due|payable",
    creditWords = "discount|rebate|credit",
    chargeWords = "freight|shipping|delivery|carriage|handling|insurance|duty|"
                  "duties|customs|tariff|tax|taxes|vat|gst|surcharge|fee|fees|"
                  "discount|rebate",
    relativeWords =
        "net|before|after|with|without|incl|including|excl|excluding";

} // namespace

SummaryWords::SummaryWords(llvm::StringRef label) {
  llvm::SmallVector<llvm::StringRef> words;
  while (!(label = label.drop_until(llvm::isAlpha)).empty()) {
    words.push_back(label.take_while(llvm::isAlpha));
    label = label.drop_front(words.back().size());
  }
  const auto count = [&](llvm::StringRef kind) -> size_t {
    return llvm::count_if(words, [&](llvm::StringRef word) {
      return isOneOfHeadings(word, kind);
    });
  };
  const size_t totals = count(totalWords), charges = count(chargeWords);
  isCharge = charges > 0;
  isRelative = count(relativeWords) > 0;
  isSumOfCharges = totals > 0 && isCharge &&
                   totals + charges + count("and|sales") == words.size();
  isTotal = totals > 0 && !isSumOfCharges && count("lump") == 0;
  isCredit = count(creditWords) > 0 &&
             count("card|fee|fees|surcharge|insurance|before|after") == 0;
}

void RunningSums::addGoods(Money amount) {
  for (Money *sum : {&section, &sectionGoods, &goods, &everything})
    *sum += amount;
  charges = {};
  ++rows;
}

void RunningSums::addCharge(Money amount, bool isCredit) {
  for (Money *sum : {&section, &everything})
    *sum = isCredit ? afterCredit(*sum, amount)
                    : Money{sum->millionths + amount.millionths};
  charges += amount;
  ++rows;
}

bool RunningSums::isNear(Money sum, Money stated) const {
  return distance(sum, stated) <= Money{Money::perCent} * rows;
}

bool RunningSums::isSum(Money stated) const {
  return isNear(section, stated) || isNear(goods, stated) ||
         isNear(everything, stated);
}

bool RunningSums::isSumWithGoods(Money stated) const {
  return stated > Money() &&
         (isNear(goods, stated) || isNear(everything, stated) ||
          (sectionGoods > Money() && isNear(section, stated)));
}

} // namespace fabc::quotes
