# make -j
FABC ?= fabc
halls := east west

all: $(halls:%=out/%.stamp)

# fabc leaves an unchanged file untouched, so a stamp records the run.
out/%.stamp: ../specs/%.fab Makefile
	$(FABC) build $< -o out/$* --depfile out/$*.d --depfile-target $@
	touch $@

clean:
	rm -rf out

.PHONY: all clean
-include $(halls:%=out/%.d)
