// kaname: a scene engine in C. This header includes the whole core.
#ifndef KN_KANAME_H
#define KN_KANAME_H

#include "base.h"
#include "collider.h"
#include "component.h"
#include "entity.h"
#include "event.h"
#include "maths.h"
#include "motion.h"
#include "mover.h"
#include "pair.h"
#include "query.h"
#include "shape.h"
#include "transform.h"
#include "world.h"

#endif
