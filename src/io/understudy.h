// A scene is rehearsed in a world of its own, where an understudy plays each asset of the user's world.
#ifndef KN_IO_UNDERSTUDY_H
#define KN_IO_UNDERSTUDY_H

#include <kaname/asset.h>

/// An asset of `rehearsal` that has the name of `asset`, and that components accept or refuse alike. It has
/// no pixels, glyphs or vertices to speak of. Null if memory runs out.
kn_asset kn_understudy(kn_world *rehearsal, const kn_world *world, kn_asset asset);

#endif
