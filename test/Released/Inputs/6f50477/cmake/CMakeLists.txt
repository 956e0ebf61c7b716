# Uses all that the package offers. The target `effects` fails unless each keyword has had its own.
cmake_minimum_required(VERSION 3.25)
project(released NONE)
find_package(fabc REQUIRED)

fabc_compile(hall SPEC ../files/hall.fab ASSETS ../files/assets.csv PRICES ../files/prices.csv
  EXCLUDE_FROM_ALL)
fabc_compile(own SPEC ../files/own-parts.fab FORMAT bom OUTPUT own/bom.csv
  IMPORT_DIRECTORIES ../files/lib)
fabc_compile(sketch SPEC ../files/sketch.fab FORMAT schedule OUTPUT sketch.csv DEFINES site=west)
fabc_compile(pod SPEC ../files/history/staged.fab FORMAT schedule OUTPUT staged.csv
  LOCK ../files/staged.lock OPTIONS --locked --phase B)

set(products schedule.csv fabric.dot fabric.graphml fabric.json report.html inventory.csv
  wiring.csv acceptance.csv labels.csv)
list(TRANSFORM products PREPEND ${CMAKE_CURRENT_BINARY_DIR}/hall/)
add_custom_target(effects
  COMMAND fabc::fabc --version
  COMMAND grep -q MT2312X00001 hall/inventory.csv
  COMMAND test -s hall/cost-lines.csv
  COMMAND grep -q ^switch,ACME-SW, own/bom.csv
  COMMAND grep -q ^west- sketch.csv
  COMMAND awk "/^G1-/ { early = 1 } END { exit early || NR < 2 }" staged.csv
  DEPENDS ${products} own sketch pod
  VERBATIM)
