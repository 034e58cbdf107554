using UnityEngine;

namespace Thud.Unity
{
    /// <summary>Gives a character steps, jumps and landings. With no CharacterController, a short ray finds the ground.</summary>
    [AddComponentMenu("Thud/Footsteps"), DisallowMultipleComponent, DefaultExecutionOrder(9999)]
    public sealed class ThudFootsteps : MonoBehaviour
    {
        private const float ProbeAbove = 0.25f, ProbeBelow = 0.2f;
        private static readonly RaycastHit[] Hits = new RaycastHit[16];

        [Tooltip("One of the bank's walker types; empty is its default.")]
        public string walkerType = "";

        [Tooltip("Steps come from Footstep animation events, whose Int is the foot: 0 is the left.")]
        public bool animationEvents;

        [Tooltip("Turn it on if the character moves in FixedUpdate.")]
        public bool movesInFixedUpdate;

        public Stance stance;

        [Tooltip("What the ray may hit.")]
        public LayerMask groundLayers = Physics.DefaultRaycastLayers;

        private CharacterController _controller;
        private CharacterTracker _tracker;
        private Transform _ground;
        private Vector3 _onGround, _inWorld;
        private Collider _hit;

        /// <summary>The character did not walk to where it is now. A long leap is noticed without this.</summary>
        public void Teleported() => _tracker.Walker.Teleported = true;

        /// <summary>For animation events. Let every clip of a blend send it, and Thud makes one step.</summary>
        public void Footstep(AnimationEvent sent)
        {
            if (!enabled || !animationEvents || ThudManager.Current == null) return;
            Foot foot = Foot.Default;
            (foot.Walker, foot.Index) = (gameObject.ThudKey(), (uint)sent.intParameter);
            if (sent.isFiredByAnimator) foot.Weight = sent.animatorClipInfo.weight;
            ThudManager.Current.Engine.Report(foot);
        }

        private void OnEnable()
        {
            _controller = GetComponent<CharacterController>();
            _tracker = new CharacterTracker(gameObject.ThudKey());
        }

        private void OnDisable()
        {
            if (ThudManager.Current != null) ThudManager.Current.Engine.RemoveWalker(gameObject.ThudKey());
        }

        private void FixedUpdate()
        {
            if (movesInFixedUpdate) Report(Clock.Physics);
        }

        private void LateUpdate()
        {
            if (!movesInFixedUpdate) Report(Clock.Frame);
        }

        private void OnControllerColliderHit(ControllerColliderHit hit) => Touch(hit.collider, hit.point, hit.normal);

        private void Touch(Collider collider, Vector3 point, Vector3 normal)
        {
            if (!enabled || ThudManager.Current == null) return;
            ulong key = ThudManager.Current.Colliders.KeyOf(collider);
            if (_tracker.Hit(key, collider.ThudKey(), point.ToPos(), normal.ToVec())) _hit = collider;
        }

        private void Report(Clock clock)
        {
            if (ThudManager.Current == null) return;
            Vector3 feet = transform.position;
            if (_controller != null) feet = transform.TransformPoint(_controller.center + Vector3.down * _controller.height / 2);
            // A controller that is not pushed down in a frame is not grounded in it, so the ray decides then too.
            bool grounded = (_controller != null && _controller.isGrounded) || Probe(feet);
            Vector3 shift = _ground != null ? _ground.TransformPoint(_onGround) - _inWorld : Vector3.zero;
            _tracker.Walker.Drive = animationEvents ? Drive.Animation : Drive.Distance;
            (_tracker.Walker.Type, _tracker.Walker.Stance, _tracker.Walker.Clock) = ((Text)walkerType, stance, clock);
            _tracker.Report(ThudManager.Current.Engine, feet.ToPos(), grounded, shift.ToVec(), Time.deltaTime);
            _ground = grounded && _hit != null ? _hit.transform : null;
            if (_ground != null) (_onGround, _inWorld) = (_ground.InverseTransformPoint(feet), feet);
        }

        private bool Probe(Vector3 feet)
        {
            int count = Physics.RaycastNonAlloc(feet + Vector3.up * ProbeAbove, Vector3.down, Hits, ProbeAbove + ProbeBelow,
                                                groundLayers, QueryTriggerInteraction.Ignore);
            int nearest = -1;
            for (int i = 0; i < count; ++i)
            {
                bool nearer = nearest < 0 || Hits[i].distance < Hits[nearest].distance;
                if (nearer && !Hits[i].collider.transform.IsChildOf(transform)) nearest = i;
            }
            if (nearest >= 0) Touch(Hits[nearest].collider, Hits[nearest].point, Hits[nearest].normal);
            return nearest >= 0;
        }
    }
}
