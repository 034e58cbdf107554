using UnityEngine;

namespace Thud.Unity
{
    /// <summary>An imported bank: a pack, with its clips inside.</summary>
    [PreferBinarySerialization]
    public sealed class ThudBank : ScriptableObject
    {
        [HideInInspector] public byte[] pack;
    }
}
