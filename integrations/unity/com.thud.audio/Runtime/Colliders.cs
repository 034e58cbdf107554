using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Thud.Unity
{
    [Serializable]
    public struct SurfaceMapping
    {
        [Tooltip("A physics material or a terrain layer.")]
        public UnityEngine.Object asset;

        public string surface;
    }

    /// <summary>Describes colliders when first touched. An object is a rigid body's GameObject, or a static collider's.</summary>
    internal sealed class Colliders
    {
        private const float SettleSeconds = 0.3f;

        private readonly Dictionary<ulong, GameObject> _known = new Dictionary<ulong, GameObject>();
        private readonly Engine _engine;
        private readonly SurfaceMapping[] _mappings;

        internal Colliders(Engine engine, SurfaceMapping[] mappings) => (_engine, _mappings) = (engine, mappings);

        internal ulong KeyOf(Collider collider) => KeyOf(OwnerOf(collider));

        internal ulong KeyOf(GameObject owner)
        {
            // Unity may give a destroyed object's number to a new one.
            if (!_known.TryGetValue(owner.ThudKey(), out GameObject known) || known != owner) Describe(owner);
            return owner.ThudKey();
        }

        internal void Describe(Collider collider) => Describe(OwnerOf(collider));

        internal void Forget(ulong key)
        {
            _known.Remove(key);
            _engine.RemoveObject(key);
        }

        internal void ForgetDestroyed(Scene unloaded)
        {
            foreach (ulong key in _known.Keys.Where(key => _known[key] == null).ToArray()) Forget(key);
        }

        private static GameObject OwnerOf(Collider collider) =>
            collider.attachedRigidbody != null ? collider.attachedRigidbody.gameObject : collider.gameObject;

        private static Switch SwitchOf(bool on) => on ? Switch.On : Switch.Off;

        private void Describe(GameObject owner)
        {
            WorldObject description = WorldObject.Default;
            description.Id = owner.ThudKey();
            bool sounds = owner.TryGetComponent(out ThudBody body) && body.enabled;
            (description.Impacts, description.Loops) = (SwitchOf(sounds && body.impacts), SwitchOf(sounds && body.loops));
            if (sounds && body.group != null) description.Group = body.group.ThudKey();
            if (sounds && !_known.ContainsKey(description.Id)) description.Settle = SettleSeconds;
            ThudSurface tag = owner.GetComponentInParent<ThudSurface>();
            if (tag != null) description.Layer = tag.layer;
            _known[description.Id] = owner;
            _engine.Set(description, owner.GetComponentsInChildren<Collider>().Where(part => OwnerOf(part) == owner).Select(PartOf).ToArray());
            if (owner.TryGetComponent(out TerrainCollider terrain) && terrain.terrainData != null) DescribeTerrain(owner, terrain.terrainData);
        }

        // A terrain is known by its paint, which a level's tag or its physics material would hide.
        private Part PartOf(Collider collider)
        {
            var part = new Part { Index = collider.ThudKey() };
            if (collider is TerrainCollider) return part;
            ThudSurface tag = collider.GetComponentInParent<ThudSurface>();
            part.Tag = tag != null ? tag.surface : null;
            part.Material = NameOf(collider.sharedMaterial) ?? RenderedMaterialOf(collider);
            return part;
        }

        // Most colliders have no physics material, and what is drawn there is then the best guide.
        private string RenderedMaterialOf(Collider collider) =>
            collider.TryGetComponent(out Renderer drawn) ? NameOf(drawn.sharedMaterial) : null;

        private void DescribeTerrain(GameObject owner, TerrainData data)
        {
            if (data.alphamapLayers == 0) return;
            TerrainTile tile = TerrainTile.Default;
            (tile.Object, tile.Origin, tile.Size0, tile.Size1) = (owner.ThudKey(), owner.transform.position.ToPos(), data.size.x, data.size.z);
            Text[] layers = data.terrainLayers.Select(layer => (Text)(NameOf(layer) ?? "missing")).ToArray();
            _engine.Set(tile, layers, data.GetAlphamaps(0, 0, data.alphamapWidth, data.alphamapHeight));
        }

        private string NameOf(UnityEngine.Object asset) =>
            asset == null ? null : Array.Find(_mappings, mapping => mapping.asset == asset).surface ?? asset.name;
    }
}
