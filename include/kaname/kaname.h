// kaname: a scene engine in C. This header includes the whole core.
#ifndef KN_KANAME_H
#define KN_KANAME_H

#include "asset.h"
#include "attribute.h"
#include "base.h"
#include "camera.h"
#include "clip.h"
#include "collider.h"
#include "component.h"
#include "draw.h"
#include "entity.h"
#include "event.h"
#include "graphic.h"
#include "image.h"
#include "look.h"
#include "maths.h"
#include "model.h"
#include "motion.h"
#include "mover.h"
#include "pair.h"
#include "query.h"
#include "scene.h"
#include "shape.h"
#include "snapshot.h"
#include "sprite.h"
#include "text.h"
#include "tile_map.h"
#include "transform.h"
#include "world.h"

#endif
