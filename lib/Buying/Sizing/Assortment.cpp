// The parts that `size` may choose without being asked.
#include "SizingSteps.h"

#include "fabc/Catalog/Media.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <map>

namespace fabc::sizing {
namespace {

/// The built-in parts that are tried first. The list is closed, so that a part
/// added to a catalog never changes the answer to an earlier request.
constexpr llvm::StringLiteral usualNames =
    "900-9X81E-00EX-DT0 980-9IAH0-00XM00 AOC-QSFP28 AOC-QSFP28-4xSFP28 "
    "AOC-QSFPDD AOC-SFP28 B3140H B3220 B3240 C8180 C8240 CAT6A DAC-OSFP "
    "DAC-OSFP-2xOSFP DAC-OSFP-2xQSFP112 DAC-OSFP-4xQSFP112 DAC-OSFP-8xQSFP112 "
    "DAC-QSFP112 DAC-QSFP28 DAC-QSFP28-2xQSFP28 DAC-QSFP28-4xSFP28 DAC-QSFP56 "
    "DAC-QSFP56-2xQSFP56 DAC-QSFP56-4xSFP56 DAC-QSFPDD DAC-QSFPDD-2xQSFP56 "
    "DAC-QSFPDD-4xQSFP56 DAC-QSFPDD-8xSFP28 DAC-QSFPDD-8xSFP56 DAC-SFP28 "
    "DCS-7060X6-64PE DGX-B200 DGX-B300 DGX-B300-DC DGX-H100 DGX-H200 "
    "DGX-SPARK GB200-TRAY GB300-TRAY HGX-B200-8U LC-OM4 LC-OS2 LMTQF022-SD-R "
    "MCA4J80 MCA4J80-FLT MCA4J80-FTF MCA4K50 MCA7J60 MCA7J65 MCA7J70 MCA7J75 "
    "MCA7K10 MCP1600-C MCP1600-E MCP1650-H MCP1650-V MCP4Y10 MCP4Y10-FLT "
    "MCP7H50 MCP7Y00 MCP7Y00-FLT MCP7Y10 MCP7Y40 MCP7Y50 MCP7Y60 MCP7Y70 "
    "MCX623106AN-CDAT MCX653105A-ECAT MCX653105A-HDAT MCX653106A-HDAT "
    "MCX713105AS-WEAT MCX713106AS-CEAT MCX713106AS-VEAT MCX715105AS-WEAT "
    "MCX75310AAS-HEAT MCX75310AAS-NEAT MCX755106AS-HEAT MCX75510AAS-NEAT "
    "MFA7U10 MFA7U10-FLT MFP7E10 MFP7E20 MFP7E30 MFP7E40 MFS1S00 MFS1S50 "
    "MMA1B00-C100D MMA1T00-HS MMA1T00-VS MMA1Z00-NS400 MMA1Z00-NS400-T "
    "MMA4Z00-NS MMA4Z00-NS-FLT MMA4Z00-NS-T MMA4Z00-NS400 MMA4Z00-NS400-T "
    "MMS1V00-WM MMS1W50-HM MMS1X00-NS400 MMS4A00-XM MMS4A20-XM800 MMS4X00-NM "
    "MMS4X00-NM-FLT MMS4X00-NM-T MMS4X00-NS MMS4X00-NS-FLT MMS4X00-NS-T "
    "MMS4X00-NS400 MMS4X50-NM MPO12-4xLC-OM4 MPO12-4xLC-OS2 MPO12-OM3-APC-B "
    "MPO12-OM3-UPC-B MPO12-OM4-APC-A MPO12-OM4-APC-A-MALE "
    "MPO12-OM4-APC-A-MIXED MPO12-OM4-APC-B MPO12-OM4-APC-B-MALE "
    "MPO12-OM4-APC-C MPO12-OM4-APC-C-MALE MPO12-OM4-UPC-A "
    "MPO12-OM4-UPC-A-MALE MPO12-OM4-UPC-A-MIXED MPO12-OM4-UPC-B "
    "MPO12-OM4-UPC-B-MALE MPO12-OM4-UPC-C MPO12-OM4-UPC-C-MALE "
    "MPO12-OM5-UPC-B MPO12-OS2-APC-A MPO12-OS2-APC-A-MALE "
    "MPO12-OS2-APC-A-MIXED MPO12-OS2-APC-B MPO12-OS2-APC-B-MALE "
    "MPO12-OS2-APC-C MPO12-OS2-APC-C-MALE MPO16-2xMPO12-OM4 "
    "MPO16-2xMPO12-OM4-UPC MPO16-2xMPO12-OS2 MPO16-OM4-APC-B MPO16-OS2-APC-B "
    "MQM8700-HS2F MQM8700-HS2R MQM8790-HS2F MQM8790-HS2R MQM9700-NS2F "
    "MQM9700-NS2R MQM9790-NS2F MQM9790-NS2R MSN2201-CB2FC MSN2201-CB2RC "
    "MSN3700-CS2F MSN3700-CS2R MSN3700-VS2F MSN3700-VS2R MSN4600-CS2FC "
    "MSN4600-CS2RC MSN4700-WS2FC MSN4700-WS2RC NIC-2x100G NIC-2x10G-T "
    "NIC-2x200G NIC-2x25G NIC-2x25G-OCP NIC-400G NJAAKK-N911 NJAAKK0006 "
    "OSFP-2x400G-DR4 OSFP-2x400G-DR4-FLT OSFP-2x400G-FR4 OSFP-2x400G-SR4 "
    "OSFP-2x400G-VR4 OSFP-400G-DR4-FLT OSFP-400G-SR4-FLT OSFP-400G-VR4-FLT "
    "OSFP-800G-DR8 OSFP-800G-SR8 OSFP-800G-VR8 Q3200-RA Q3400-RA "
    "QSFP112-400G-DR4 QSFP112-400G-FR4 QSFP112-400G-SR4 QSFP112-400G-VR4 "
    "QSFP28-100G-DR QSFP28-100G-LR4 QSFP28-100G-SR4 QSFP56-200G-SR4 "
    "QSFPDD-400G-BIDI QSFPDD-400G-DR4 QSFPDD-400G-FR4 QSFPDD-400G-LR4 "
    "QSFPDD-400G-LR8 QSFPDD-400G-SR4 QSFPDD-400G-SR8 SERVER-1U SERVER-2U "
    "SERVER-2U-GEN4 SERVER-8GPU SFP-10G-SR SFP28-25G-LR SFP28-25G-SR SN5400 "
    "SN5400-R SN5600 SN5610 SWITCH-32x100G SWITCH-32x100G-R SWITCH-32x400G "
    "SWITCH-32x400G-R SWITCH-48x1G SWITCH-48x1G-R SWITCH-48x25G "
    "SWITCH-48x25G-R SWITCH-64x800G UFM-APPLIANCE-NDR";

class Origins {
public:
  Origins() { usual.insert_range(llvm::split(usualNames, ' ')); }

  /// Empty for a part of the user's own.
  llvm::StringRef catalogOf(const Part &part) {
    const auto [entry, isNew] = catalogs.try_emplace(part.range.file);
    if (isNew)
      entry->second = catalogDeclaring(part.name);
    return entry->second;
  }
  bool isUsual(const Part &part) {
    return usual.contains(part.name) || catalogOf(part).empty();
  }
  bool hasOneMaker(const Part &one, const Part &other) {
    return catalogOf(one) == catalogOf(other) ||
           (!one.vendor.empty() && one.vendor == other.vendor);
  }

private:
  llvm::StringSet<> usual;
  std::map<FileId, llvm::StringRef> catalogs;
};

/// A card, an optical module, or the family of a cable.
bool isOnOffer(const Part &part) {
  if (part.cable)
    return part.family == part.id;
  return part.module || part.kind == PartKind::Adapter;
}

} // namespace

llvm::SmallVector<Assortment, 3> assortmentsFor(const Catalog &catalog,
                                                const SizeRequest &request) {
  llvm::SmallVector<const Part *, 3> named = {request.switchPart};
  if (request.card)
    named.push_back(request.card);
  if (request.hostParts.size() == 1)
    named.push_back(request.hostParts.front());

  Origins origins;
  Assortment usual, ofMakers;
  for (const Part &part : llvm::make_filter_range(catalog.all(), isOnOffer)) {
    if (origins.isUsual(part))
      usual.parts.push_back(&part);
    const llvm::StringRef home = origins.catalogOf(part);
    if (part.lifecycle == Lifecycle::Current &&
        (home.empty() || home == "generic" ||
         llvm::any_of(named, [&](const Part *other) {
           return origins.hasOneMaker(part, *other);
         })))
      ofMakers.parts.push_back(&part);
  }
  const bool isUsual =
      request.planes == 1 && llvm::all_of(named, [&](const Part *part) {
        return origins.isUsual(*part);
      });
  ofMakers.mayRunSlower = !isUsual;
  Assortment thorough = ofMakers;
  thorough.isThorough = true;
  if (request.planes > 1)
    return {thorough};
  if (isUsual)
    return {usual, ofMakers, thorough};
  return {ofMakers, thorough};
}

} // namespace fabc::sizing
