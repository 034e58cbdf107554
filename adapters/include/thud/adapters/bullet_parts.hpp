// Which part of a Bullet shape a contact or a ray touched. Include bullet.hpp, which includes this.
#ifndef THUD_ADAPTERS_BULLET_PARTS_HPP
#define THUD_ADAPTERS_BULLET_PARTS_HPP

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <btBulletCollisionCommon.h>

#include <cstdint>

namespace thud::adapters {

// A part is a compound's child, a mesh's triangle or a height field's cell.
class BulletParts {
 public:
  // `local_point` is in the shape's own space. `part_id` and `index` are as Bullet gave them.
  static std::uint32_t of_contact(const btCollisionShape& shape, const btVector3& local_point, int part_id,
                                  int index) {
    // A contact numbers a height field's triangles along a row, where a ray numbers its cells.
    const bool height_field = shape.getShapeType() == TERRAIN_SHAPE_PROXYTYPE;
    return of_ray(shape, local_point, height_field ? part_id / 2 : part_id, index);
  }

  static std::uint32_t of_ray(const btCollisionShape& shape, const btVector3& local_point, int part_id,
                              int index) {
    if (shape.isCompound())
      return child_at(static_cast<const btCompoundShape&>(shape), local_point, part_id < 0 ? index : -1);
    // Bullet leaves both numbers unset for a shape that has no triangles.
    if (!shape.isConcave() || shape.isInfinite() || index < 0 || part_id < 0) return 0;
    if (shape.getShapeType() != TERRAIN_SHAPE_PROXYTYPE) return static_cast<std::uint32_t>(index);
    const int columns = HeightField::columns(static_cast<const btHeightfieldTerrainShape&>(shape));
    return static_cast<std::uint32_t>(index * columns + part_id);
  }

 private:
  // How far from a shape a point may be and still lie on it. It covers Bullet's default margin of 0.04.
  static constexpr btScalar kReach = 0.1F;

  // Bullet has no getter for a height field's width.
  struct HeightField : btHeightfieldTerrainShape {
    static int columns(const btHeightfieldTerrainShape& field) {
      return field.*&HeightField::m_heightStickWidth - 1;
    }
  };

  struct NearestTriangle : btTriangleCallback {
    void processTriangle(btVector3* corners, int /*part_id*/, int /*index*/) override {
      const btVector3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).safeNormalize();
      btScalar outside = 0;
      for (int edge = 0; edge < 3; ++edge) {
        const btVector3 outward = (corners[(edge + 1) % 3] - corners[edge]).cross(normal).safeNormalize();
        outside = btMax(outside, outward.dot(point - corners[edge]));
      }
      distance = btMin(distance, btFabs(normal.dot(point - corners[0])) + outside);
    }

    btVector3 point;
    btScalar distance = BT_LARGE_FLOAT;
  };

  struct Nearest {
    int child = 0;
    btScalar distance = BT_LARGE_FLOAT;
  };

  // When the child is a mesh or another compound, Bullet overwrites the child's index with an index inside
  // it. So the index is trusted only if that child really is at the point.
  static std::uint32_t child_at(const btCompoundShape& compound, const btVector3& point, int claimed) {
    if (claimed >= 0 && claimed < compound.getNumChildShapes() &&
        compound.getChildShape(claimed)->isConvex() && may_touch(compound, claimed, point)) {
      return static_cast<std::uint32_t>(claimed);
    }
    return static_cast<std::uint32_t>(nearest_child(compound, point).child);
  }

  static bool may_touch(const btCompoundShape& compound, int child, const btVector3& point) {
    btVector3 low;
    btVector3 high;
    compound.getChildShape(child)->getAabb(compound.getChildTransform(child), low, high);
    const btVector3 reach(kReach, kReach, kReach);
    return TestPointAgainstAabb2(low - reach, high + reach, point);
  }

  // NOLINTBEGIN(misc-no-recursion): compounds nest, and so do the nodes of their trees
  static Nearest nearest_child(const btCompoundShape& compound, const btVector3& point) {
    Nearest nearest;
    if (const btDbvt* tree = compound.getDynamicAabbTree()) {
      search(compound, tree->m_root, point, nearest);
    } else {
      for (int child = 0; child < compound.getNumChildShapes(); ++child) {
        if (may_touch(compound, child, point)) consider(compound, child, point, nearest);
      }
    }
    return nearest;
  }

  static void search(const btCompoundShape& compound, const btDbvtNode* node, const btVector3& point,
                     Nearest& nearest) {
    if (node == nullptr || !Intersect(node->volume, btDbvtVolume::FromCR(point, kReach))) return;
    if (node->isleaf()) return consider(compound, node->dataAsInt, point, nearest);
    for (const btDbvtNode* branch : node->childs) search(compound, branch, point, nearest);
  }

  static void consider(const btCompoundShape& compound, int child, const btVector3& point, Nearest& nearest) {
    const btScalar distance =
        distance_to(*compound.getChildShape(child), compound.getChildTransform(child).invXform(point));
    if (distance < nearest.distance) nearest = {child, distance};
  }

  static btScalar distance_to(const btCollisionShape& shape, const btVector3& point) {
    if (shape.isCompound()) return nearest_child(static_cast<const btCompoundShape&>(shape), point).distance;
    if (shape.isConvex()) {
      btGjkEpaSolver2::sResults results;
      return btFabs(btGjkEpaSolver2::SignedDistance(point, 0, static_cast<const btConvexShape*>(&shape),
                                                    btTransform::getIdentity(), results));
    }
    if (!shape.isConcave()) return BT_LARGE_FLOAT;
    NearestTriangle nearest;
    nearest.point = point;
    const btVector3 reach(kReach, kReach, kReach);
    static_cast<const btConcaveShape&>(shape).processAllTriangles(&nearest, point - reach, point + reach);
    return nearest.distance;
  }
  // NOLINTEND(misc-no-recursion)
};

}  // namespace thud::adapters

#endif
