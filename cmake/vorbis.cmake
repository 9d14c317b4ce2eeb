# Makes the targets `kaname_deps::vorbis` and `kaname_deps::ogg`.
include_guard(GLOBAL)
set(way_out "The rest builds without it: -DKANAME_APP=OFF.")
kaname_require(vorbis vorbis/codec.h libvorbis-dev ${way_out})
kaname_require(ogg ogg/ogg.h libogg-dev ${way_out})
