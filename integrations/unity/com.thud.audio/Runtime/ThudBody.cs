using System;
using UnityEngine;

namespace Thud.Unity
{
    /// <summary>Gives a Rigidbody impacts, slides and rolls.</summary>
    [AddComponentMenu("Thud/Body"), RequireComponent(typeof(Rigidbody)), DisallowMultipleComponent]
    public sealed class ThudBody : MonoBehaviour
    {
        private static readonly TouchPoint[] Points = new TouchPoint[32];

        public bool impacts = true;

        [Tooltip("Slides and rolls.")]
        public bool loops = true;

        [Tooltip("Bodies that name one object, such as a ragdoll's, ignore each other and share a rate limit.")]
        public GameObject group;

        private Rigidbody _body;
        private Vec _size;

        internal void SaveMotion(ThudManager manager)
        {
            manager.Colliders.KeyOf(gameObject);
            manager.Contacts.Save(_body.ToSide(), true, _body.useGravity ? Physics.gravity.ToVec() : default, _size);
        }

        private void OnEnable()
        {
            _body = GetComponent<Rigidbody>();
            var bounds = new Bounds(_body.worldCenterOfMass, Vector3.zero);
            foreach (Collider part in GetComponentsInChildren<Collider>())
            {
                if (part.enabled && !part.isTrigger) bounds.Encapsulate(part.bounds);
            }
            _size = bounds.size.ToVec();
            ThudManager.Bodies.Add(this);
        }

        // Unity sends no OnCollisionExit for a body that goes away.
        private void OnDisable()
        {
            ThudManager.Bodies.Remove(this);
            if (ThudManager.Current == null) return;
            ThudManager.Current.Contacts.Remove(gameObject.ThudKey());
            ThudManager.Current.Colliders.Forget(gameObject.ThudKey());
        }

        private void OnCollisionEnter(Collision collision) => OnCollisionStay(collision);

        // Unity sends collisions to disabled components too, and reuses the Collision.
        private void OnCollisionStay(Collision collision)
        {
            ThudManager manager = ThudManager.Current;
            int count = Math.Min(collision.contactCount, Points.Length);
            if (!enabled || manager == null || count == 0 || collision.collider == null) return;
            for (int i = 0; i < count; ++i)
            {
                ContactPoint touch = collision.GetContact(i);
                Points[i] = new TouchPoint { Point = touch.point.ToPos(), Normal = touch.normal.ToVec(), Depth = -touch.separation };
            }
            ContactSide own = _body.ToSide();
            ContactSide other = collision.rigidbody != null ? collision.rigidbody.ToSide() : default;
            manager.Contacts.SaveSolved(own.Object, own.Velocity, own.Spin);
            if (collision.rigidbody != null) manager.Contacts.SaveSolved(other.Object, other.Velocity, other.Spin);
            (other.Object, other.Part) = (manager.Colliders.KeyOf(collision.collider), collision.collider.ThudKey());
            uint part = collision.GetContact(0).thisCollider.ThudKey();
            manager.Contacts.Add(manager.Engine, gameObject.ThudKey(), part, other, Points.AsSpan(0, count), Time.fixedDeltaTime);
        }
    }
}
