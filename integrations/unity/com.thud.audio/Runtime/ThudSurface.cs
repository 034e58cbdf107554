using UnityEngine;

namespace Thud.Unity
{
    /// <summary>Names what the colliders on and under this object are made of.</summary>
    [AddComponentMenu("Thud/Surface"), DisallowMultipleComponent]
    public sealed class ThudSurface : MonoBehaviour
    {
        [Tooltip("One of the bank's surfaces, such as wood.")]
        public string surface = "wood";

        [Tooltip("A surface that sounds on top for feet, such as leaves.")]
        public string layer = "";
    }
}
