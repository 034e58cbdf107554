using System;
using System.Collections.Generic;

namespace Thud
{
    /// <summary>One point of a collision. The normal points at the body that was told of it.</summary>
    public struct TouchPoint
    {
        public Pos Point;
        public Vec Normal;
        /// <summary>Negative: a gap.</summary>
        public float Depth;
    }

    /// <summary>
    /// Makes contacts from a physics engine that tells both bodies of a collision, and only after the solver.
    /// Before each step, Save each body's motion. After it, Add each collision, and then end the engine's step.
    /// </summary>
    public sealed class ContactCollector
    {
        private const float Skin = 0.005f;
        private const float SamePatch = 0.95f;

        private readonly Dictionary<ulong, (ContactSide Side, bool Reports)> _bodies = new Dictionary<ulong, (ContactSide, bool)>();

        /// <summary>`reports` says that its own collisions are added too, so each pair is taken from one side.</summary>
        public void Save(ContactSide body, bool reports = true) => _bodies[body.Object] = (body, reports);

        public void Remove(ulong key) => _bodies.Remove(key);

        /// <summary>`other` is used as given unless it was saved: a static body needs only its key and part.</summary>
        public void Add(Engine engine, ulong key, uint part, ContactSide other, Span<TouchPoint> points, float dt)
        {
            if (!_bodies.TryGetValue(key, out var own)) return;
            Contact contact = Contact.Default;
            (contact.A, contact.B) = (own.Side, other);
            if (_bodies.TryGetValue(other.Object, out var saved))
            {
                if (saved.Reports && other.Object < key) return;
                contact.B = saved.Side;
            }
            (contact.A.Part, contact.B.Part) = (part, other.Part);
            while (!points.IsEmpty)
            {
                int count = 1;
                while (count < points.Length && points[count].Normal.Dot(points[0].Normal) > SamePatch) ++count;
                if (Merge(points.Slice(0, count), dt, ref contact)) engine.Report(contact);
                points = points.Slice(count);
            }
        }

        private static Vec VelocityAt(in ContactSide side, Pos point) => side.Velocity + side.Spin.Cross(point - side.Position);

        private static bool Merge(Span<TouchPoint> patch, float dt, ref Contact contact)
        {
            (contact.Normal, contact.Depth) = (patch[0].Normal, float.MinValue);
            Vec offsets = default;
            float count = 0, squares = 0, closings = 0, fastest = float.MinValue;
            foreach (TouchPoint touch in patch)
            {
                float closing = (VelocityAt(contact.B, touch.Point) - VelocityAt(contact.A, touch.Point)).Dot(contact.Normal);
                if (-touch.Depth > Math.Max(closing, 0) * dt + Skin) continue;  // speculative, and not reached in this step
                Vec offset = touch.Point - patch[0].Point;
                (count, offsets, squares, closings) = (count + 1, offsets + offset, squares + offset.Dot(offset), closings + closing);
                contact.Depth = Math.Max(contact.Depth, touch.Depth);
                if (closing > fastest) (fastest, contact.Point) = (closing, touch.Point);
            }
            if (count == 0) return false;
            Vec middle = offsets * (1 / count);
            // A plank that falls flat hits with its far end, and a box that slides rubs with its whole face.
            if (fastest < 0.1f || fastest <= 1.1f * closings / count) contact.Point = patch[0].Point + middle;
            contact.PatchRadius = 0.6f * MathF.Sqrt(Math.Max(squares / count - middle.Dot(middle), 0));
            return true;
        }
    }
}
