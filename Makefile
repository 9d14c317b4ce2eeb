# Short ways into the CMake build. Each installs what it lacks on Debian and Ubuntu, and names it elsewhere.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
MAKEFLAGS += --no-print-directory
FOR_TESTS = cc c++ cmake libraries gl cmocka cglm python3 xvfb xdotool fonts tiled \
            gltfpack draco-tools python-modules locales pkg-config man

.PHONY: all demo deb web test test-sdl3 sanitize lint lint-sdl3 format schema clean

define build
	@cmake --preset $(1) --log-level=WARNING --no-warn-unused-cli \
	    -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF >/dev/null
	@echo "Building in build/$(1)"
	@cmake --build --preset $(1) --parallel $(JOBS) $(2)
endef

# ctest is silent about what a test that passed has skipped.
define run_tests
	@ctest --preset $(1) --parallel $(JOBS)
	@sed -nE 's/^(.*) \.\.\. skipped (.*)/Skipped \1: \2/p; s/^\[  SKIPPED \] ([a-z])/Skipped \1/p' \
	    build/$(1)/Testing/Temporary/LastTest.log | sort -u
endef

all:
	@scripts/need cc cmake libraries gl
	$(call build,release)

demo: all
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin,$(shell uname)),)
	@build/release/examples/hit
else
	@KANAME_SHOT=build/demo.png KANAME_TIME=1 build/release/examples/hit
	@echo "There is no display, so the picture is in build/demo.png"
endif

deb:
	@scripts/need cc cmake libraries dpkg-dev
	$(call build,deb)

web:
	@JOBS=$(JOBS) scripts/build-web

test:
	@scripts/need $(FOR_TESTS)
	$(call build,test)
	$(call run_tests,test)

# The app's tests again. The other targets stay on whichever SDL the system has.
test-sdl3:
	@scripts/need cc c++ cmake libraries gl cmocka cglm python3 xvfb xdotool fonts locales
	@scripts/get-sdl3
	$(call build,sdl3)
	$(call run_tests,sdl3)

sanitize:
	@scripts/need $(FOR_TESTS) sanitizers
	$(call build,sanitize)
	$(call run_tests,sanitize)

lint:
	@scripts/need cc c++ cmake libraries gl cmocka cglm chipmunk box2d bullet fcl python3 clang-format clang-tidy shellcheck flake8 mypy node
	@scripts/get-entt
	$(call build,lint)
	@scripts/lint $(JOBS)

lint-sdl3:
	@scripts/need cc c++ cmake libraries gl cmocka cglm python3 clang-tidy
	@scripts/get-sdl3
	$(call build,sdl3)
	@scripts/lint $(JOBS) sdl3

format:
	@scripts/need clang-format python3
	@find include src cli examples tests bench web docs \( -name '*.[ch]' -o -name '*.[ch]pp' \) -exec clang-format -i {} +
	@python3 -B tools/write_reference.py

schema:
	@scripts/need cc c++ cmake libraries gl cmocka cglm python3
	$(call build,test,--target schema)

clean:
	rm -rf build
