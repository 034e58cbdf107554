using UnityEngine;

namespace Thud.Unity
{
    /// <summary>The engine is told that the world is left-handed, so no axis is flipped.</summary>
    public static class Conversions
    {
        public static Pos ToPos(this Vector3 v) => new Pos(v.x, v.y, v.z);

        public static Vec ToVec(this Vector3 v) => new Vec(v.x, v.y, v.z);

        public static Vector3 ToVector3(this Pos p) => new Vector3((float)p.X, (float)p.Y, (float)p.Z);

        /// <summary>What a cue's Source is for this GameObject. The hash is its instance id, whose own getter differs between versions.</summary>
        public static uint ThudKey(this Object thing) => unchecked((uint)thing.GetHashCode());

        internal static ContactSide ToSide(this Rigidbody body) => new ContactSide
        {
            Object = body.gameObject.ThudKey(),
            Mass = body.isKinematic ? 0 : body.mass,
            Position = body.worldCenterOfMass.ToPos(),
            // The plain velocity has another name from Unity 6 on.
            Velocity = body.GetPointVelocity(body.worldCenterOfMass).ToVec(),
            Spin = body.angularVelocity.ToVec(),
        };
    }
}
