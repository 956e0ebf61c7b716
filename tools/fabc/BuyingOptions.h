// The options of `emit` and `build` for the buyer's documents.
#pragma once

#include "Command.h"

#include "fabc/Buying/BuyingTerms.h"
#include "fabc/Driver/Compile.h"

namespace fabc::tool {

class BuyingOptions {
public:
  /// Refuses an option that `emit FORMAT` would ignore, or lacks. `backend` may
  /// be null.
  llvm::Error checkUseBy(llvm::StringRef format, const Backend *backend) const;
  /// Reads the values of the options, before a spec is compiled.
  llvm::Error parse();
  /// Reads the price list and the stock list, if there are any, and gives
  /// `options` all that it has.
  llvm::Error load(Compilation &compilation, const Selection &selection,
                   EmitOptions &options);

private:
  llvm::Error parseDates();
  llvm::Error parseRates();

  BuyingTerms terms;
  Stock stock;

  cl::opt<std::string> stockList{
      "stock", cl::value_desc("FILE.csv"),
      cl::desc("for bom, cost and rfq: a list of part and quantity on hand")};
  cl::opt<std::string> prices{
      "prices", cl::value_desc("FILE.csv"),
      cl::desc("for cost: a list of part, price and lead time")};
  cl::opt<std::string> goLive{"go-live", cl::value_desc("YYYY-MM-DD"),
                              cl::desc("for cost: give order-by dates")};
  cl::opt<std::string> installDays{
      "install-days", cl::value_desc("N"),
      cl::desc("for cost: the days from delivery to go-live")};
  cl::opt<std::string> minutes{"minutes-per-cable", cl::value_desc("RANGE"),
                               cl::desc("for labour: 15-30 by default")};
  cl::opt<std::string> hourlyRate{"hourly-rate", cl::value_desc("RANGE"),
                                  cl::desc("for labour: the cost of an hour")};
  cl::list<std::string> uplifts{
      "uplift", cl::value_desc("NAME[=RANGE]"),
      cl::desc("for labour: compressed, liquid, or as in night=10-20%")};
};

} // namespace fabc::tool
