#include "BuyingOptions.h"

#include "fabc/Driver/Backends.h"
#include "fabc/Driver/LoadPrices.h"

namespace fabc::tool {
namespace {

/// "15-30", "15..30" or "20", with at most three decimals and within `limit`.
std::optional<Bounds<Money>> readBounds(llvm::StringRef text, int64_t limit,
                                        llvm::StringRef unit = "") {
  const auto read = [&](llvm::StringRef number) -> std::optional<Money> {
    number.consume_back(unit);
    const std::optional<Money> value =
        llvm::expectedToOptional(Money::parse(number));
    if (!value || value->millionths % 1000 != 0 ||
        *value > Money{Money::perUnit} * limit)
      return std::nullopt;
    return value;
  };
  const llvm::StringRef dash = text.contains("..") ? ".." : "-";
  const auto [first, last] = text.split(dash);
  const auto least = read(first),
             most = read(text.contains(dash) ? last : first);
  if (!least || !most || *least > *most)
    return std::nullopt;
  return Bounds<Money>{*least, *most};
}

template <typename Unit> Bounds<Unit> inUnits(Bounds<Money> span) {
  return {Unit{static_cast<int64_t>(span.least.millionths / 1000)},
          Unit{static_cast<int64_t>(span.most.millionths / 1000)}};
}

llvm::Error notARange(const cl::Option &option, llvm::StringRef text,
                      llvm::StringRef example, int64_t limit) {
  return wrongCall("--{} takes a number or a rising range, from 0 to {}, not "
                   "`{}`\nhelp: write it as in --{} {}",
                   option.ArgStr, limit, text, option.ArgStr, example);
}

llvm::Expected<Uplift> readUplift(const cl::Option &option,
                                  llvm::StringRef text) {
  for (const Uplift &typical : typicalUplifts())
    if (text == typical.name)
      return typical;
  const auto [name, range] = text.split('=');
  if (name.empty() || !text.contains('='))
    return wrongCall("unknown uplift `{}`\nhelp: choose `compressed` or "
                     "`liquid`, or give a name and a range: night=10-20%",
                     text);
  // Without the sign, 1.3 might be meant as a factor.
  const auto share = readBounds(range, LabourRates::mostPercent, "%");
  if (!share || !range.ends_with("%"))
    return notARange(option, range, "night=10-20%", LabourRates::mostPercent);
  return Uplift{name.str(), inUnits<Percent>(*share)};
}

} // namespace

llvm::Error BuyingOptions::checkUseBy(llvm::StringRef format,
                                      const Backend *backend) const {
  constexpr auto cost = &Backend::takesPrices,
                 labour = &Backend::takesLabourRates;
  const std::pair<const cl::Option *, bool Backend::*> uses[] = {
      {&prices, cost},
      {&goLive, cost},
      {&installDays, cost},
      {&minutes, labour},
      {&hourlyRate, labour},
      {std::addressof(uplifts), labour},
      {&stockList, &Backend::takesStock}};
  for (const auto &[option, takes] : uses)
    if (option->getNumOccurrences() > 0 && !(backend && backend->*takes))
      return wrongCall("`emit {}` takes no --{}\nhelp: {}", format,
                       option->ArgStr, describeTakers(takes));
  if (backend && backend->takesPrices && !valueOf(prices))
    return wrongCall("`emit {}` needs your price list\nhelp: add --prices "
                     "FILE.csv, with the columns part, price and lead time",
                     format);
  return llvm::Error::success();
}

llvm::Error BuyingOptions::parse() {
  if (llvm::Error error = parseDates())
    return error;
  return parseRates();
}

llvm::Error BuyingOptions::parseDates() {
  if (valueOf(goLive)) {
    if (!valueOf(prices))
      return wrongCall(
          "--go-live needs lead times\nhelp: add --prices FILE.csv");
    terms.goLive = Date::parse(goLive);
    if (!terms.goLive)
      return wrongCall("--go-live takes a date as YYYY-MM-DD, not `{}`",
                       goLive.getValue());
  }
  if (!valueOf(installDays))
    return llvm::Error::success();
  if (!terms.goLive)
    return wrongCall("--install-days needs --go-live");
  return readCount(installDays, 0, mostDays, terms.installDays);
}

llvm::Error BuyingOptions::parseRates() {
  LabourRates &rates = terms.labour;
  if (valueOf(minutes)) {
    const auto span = readBounds(minutes, LabourRates::mostMinutes, "min");
    if (!span)
      return notARange(minutes, minutes, "15-30", LabourRates::mostMinutes);
    rates.perCable = inUnits<Duration>(*span);
  }
  if (valueOf(hourlyRate)) {
    rates.hourly = readBounds(hourlyRate, LabourRates::mostHourly);
    if (!rates.hourly)
      return notARange(hourlyRate, hourlyRate, "10-12.50",
                       LabourRates::mostHourly);
  }
  if (uplifts.size() > LabourRates::mostUplifts)
    return wrongCall("there may be at most {} uplifts",
                     LabourRates::mostUplifts);
  for (const std::string &text : uplifts) {
    llvm::Expected<Uplift> uplift = readUplift(uplifts, text);
    if (!uplift)
      return uplift.takeError();
    for (const Uplift &earlier : rates.uplifts)
      if (earlier.name == uplift->name)
        return wrongCall("the uplift `{}` is given twice", earlier.name);
    rates.uplifts.push_back(std::move(*uplift));
  }
  return llvm::Error::success();
}

llvm::Error BuyingOptions::load(Compilation &compilation,
                                const Selection &selection,
                                EmitOptions &options) {
  options.buying = &terms;
  if (valueOf(stockList)) {
    if (llvm::Error error = loadStock(*llvm::vfs::getRealFileSystem(),
                                      stockList, selection, compilation)
                                .moveInto(stock))
      return error;
    options.stock = &stock;
  }
  if (!valueOf(prices))
    return llvm::Error::success();
  return loadPrices(*llvm::vfs::getRealFileSystem(), prices, compilation)
      .moveInto(terms.prices);
}

} // namespace fabc::tool
