// LLDP as JSON, from lldpd (and so SONiC), Cumulus, EOS, NX-OS and Junos.
#include "Lldp.h"

namespace fabc::capture {
namespace {

using Add = llvm::function_ref<void(const Neighbour &)>;

Neighbour lldpdNeighbour(llvm::StringRef localPort, Json entry) {
  Json chassis = entry["chassis"];
  llvm::StringRef system = chassis["name"].text();
  // `-f json` makes the name the key of all that is known of the chassis.
  if (const auto keys = chassis.keys();
      keys.size() == 1 && chassis[keys.front()]["id"]) {
    system = keys.front();
    chassis = chassis[system];
  }
  const Json port = entry["port"];
  return {localPort,
          system,
          chassis["id"].text(),
          port["id"].text(),
          port["descr"].text(),
          port["id"]["type"].text() == "local",
          {},
          chassis["descr"].text()};
}

void readLldpd(Json lldp, Add add) {
  for (const Json entry : lldp["interface"].elements()) {
    if (entry["name"] && entry["port"]) {
      add(lldpdNeighbour(entry["name"].text(), entry));
      continue;
    }
    for (const llvm::StringRef localPort : entry.keys())
      for (const Json neighbour : entry[localPort].elements())
        add(lldpdNeighbour(localPort, neighbour));
  }
}

void readArista(Json list, Add add) {
  if (list.isList()) {
    for (const Json entry : list.elements())
      add({entry["port"].text(),
           entry["neighborDevice"].text(),
           {},
           entry["neighborPort"].text(),
           {}});
    return;
  }
  for (const llvm::StringRef localPort : list.keys())
    for (const Json entry : list[localPort]["lldpNeighborInfo"].elements()) {
      const Json port = entry["neighborInterfaceInfo"];
      add({localPort,
           entry["systemName"].text(),
           entry["chassisId"].text(),
           port["interfaceId"].text(),
           port["interfaceDescription"].text(),
           port["interfaceIdType"].text() == "local",
           {},
           entry["systemDescription"].text()});
    }
}

void readCumulus(Json ports, Add add) {
  for (const llvm::StringRef localPort : ports.keys()) {
    const Json peers = ports[localPort]["lldp"]["neighbor"];
    for (const llvm::StringRef key : peers.keys()) {
      const Json chassis = peers[key]["chassis"], port = peers[key]["port"];
      add({localPort,
           chassis["system-name"] ? chassis["system-name"].text() : key,
           chassis["chassis-id"].text(), port["name"].text(),
           port["description"].text(), port["type"].text() == "local",
           ports[localPort]["link"]["speed"].text(),
           chassis["system-description"].text()});
    }
  }
}

/// The brief form has the peer's name as its chassis id. Returns the count.
size_t readCisco(Json root, Add add) {
  const bool isBrief = static_cast<bool>(root["TABLE_nbor"]);
  const std::vector<Json> rows =
      (isBrief ? root["TABLE_nbor"]["ROW_nbor"]
               : root["TABLE_nbor_detail"]["ROW_nbor_detail"])
          .elements();
  for (const Json row : rows) {
    const std::optional<int64_t> number = row["port_id"].integer();
    const std::string port =
        number ? std::to_string(*number) : row["port_id"].text().str();
    add({row["l_port_id"].text(),
         advertised(row[isBrief ? "chassis_id" : "sys_name"].text()),
         row["chassis_id"].text(),
         port,
         advertised(row["port_desc"].text()),
         /*idIsOpaque=*/true,
         {},
         advertised(row["sys_desc"].text())});
  }
  return rows.size();
}

/// The local port id is a name in the brief form, and a number in the other.
void readJunos(Json list, Add add) {
  for (const Json entry : list["lldp-neighbor-information"].elements()) {
    const Json local = entry["lldp-local-interface"],
               port = entry["lldp-remote-port-id"],
               description = entry["lldp-remote-port-description"];
    add({(local ? local : entry["lldp-local-port-id"]).text(),
         entry["lldp-remote-system-name"].text(),
         entry["lldp-remote-chassis-id"].text(),
         (port ? port : description).text(),
         description.text(),
         entry["lldp-remote-port-id-subtype"].text().starts_with("Local"),
         {},
         entry["lldp-system-description"]["lldp-remote-system-description"]
             .text()});
  }
}

} // namespace

bool readLldpJson(Neighbours &neighbours, Json root, llvm::StringRef start) {
  const Input &input = neighbours.input;
  const auto add = [&](const Neighbour &neighbour) {
    neighbours.add(input.rangeOf(start), neighbour);
  };
  if (root["lldp"]) {
    neighbours.startList(root["lldp"].isList() ? "lldpd json0" : "lldpd json");
    readLldpd(root["lldp"], add);
  } else if (root["lldpNeighbors"]) {
    neighbours.startList("Arista LLDP JSON");
    readArista(root["lldpNeighbors"], add);
  } else if (root["TABLE_nbor"] || root["TABLE_nbor_detail"] ||
             root["neigh_count"]) {
    neighbours.startList("NX-OS LLDP JSON");
    const size_t rows = readCisco(root, add);
    if (const auto total = root["neigh_count"].integer();
        total && *total != static_cast<int64_t>(rows))
      input.reportShort(start, fmt::format("this lists {}, but counts {}",
                                           counted(rows, "neighbour"), *total));
  } else if (root["lldp-neighbors-information"]) {
    neighbours.startList("Junos LLDP JSON");
    readJunos(root["lldp-neighbors-information"], add);
  } else if (llvm::any_of(root.keys(), [&](llvm::StringRef port) {
               return static_cast<bool>(root[port]["lldp"]);
             })) {
    neighbours.startList("Cumulus LLDP JSON");
    readCumulus(root, add);
  } else {
    return false;
  }
  return true;
}

} // namespace fabc::capture
