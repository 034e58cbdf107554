using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Thud.Unity
{
    /// <summary>The game's one engine. It sounds through this object's AudioSource and that source's mixer group.</summary>
    [AddComponentMenu("Thud/Manager"), RequireComponent(typeof(AudioSource)), DefaultExecutionOrder(10000)]
    public sealed class ThudManager : MonoBehaviour
    {
        internal static readonly HashSet<ThudBody> Bodies = new HashSet<ThudBody>();

        [Tooltip("None is the built-in bank.")]
        public ThudBank bank;

        [Tooltip("None is the main camera.")]
        public Transform listener;

        [Tooltip("For physics materials and terrain layers whose names the bank does not map.")]
        public SurfaceMapping[] mappings = Array.Empty<SurfaceMapping>();

        [Min(1)] public int maxVoices = 64;
        [Min(1)] public int maxBodies = 2048;

        private volatile Engine _engine;

        /// <summary>Every sound that starts.</summary>
        public static event Action<Cue> Played;

        /// <summary>For guards: see Cue.LevelAt. It is sent even when the sound is too far away to play.</summary>
        public static event Action<Cue> NoiseMade;

        /// <summary>Null while no manager is enabled.</summary>
        public static ThudManager Current { get; private set; }

        public Engine Engine => _engine;

        internal Colliders Colliders { get; private set; }

        internal ContactCollector Contacts { get; private set; }

        /// <summary>Call it after changing a tag, a material, a switch or a terrain's paint.</summary>
        public void Refresh(Collider changed) => Colliders.Describe(changed);

        /// <summary>The surface that a foot would find there: for bullet holes and dust.</summary>
        public string SurfaceAt(RaycastHit hit) =>
            _engine.SurfaceAt(Colliders.KeyOf(hit.collider), hit.point.ToPos(), hit.collider.ThudKey());

        private static void Log(Severity severity, string text) => Debug.LogWarning("Thud: " + text);

        private void OnEnable()
        {
            if (Current != null)
            {
                Log(Severity.Warning, $"{Current.name} is already the manager; remove the one on {name}");
                enabled = false;
                return;
            }
            Config config = Config.Default;
            (config.LeftHanded, config.SampleRate, config.TimePitch) = (true, (uint)AudioSettings.outputSampleRate, 1);
            config.Channels = AudioSettings.speakerMode switch
            {
                AudioSpeakerMode.Mono => 1u,
                AudioSpeakerMode.Mode5point1 => 6u,
                AudioSpeakerMode.Mode7point1 => 8u,
                _ => 2u,
            };
            (config.MaxVoices, config.MaxBodies, config.MaxContacts) = ((uint)maxVoices, (uint)maxBodies, 4 * (uint)maxBodies);
            using (Bank loaded = bank != null ? Bank.Load(bank.pack, bank.name) : null) _engine = Engine.Create(config, loaded, Log);
            (Current, Colliders, Contacts) = (this, new Colliders(_engine, mappings), new ContactCollector());
            AudioSettings.OnAudioConfigurationChanged += StartAudio;
            SceneManager.sceneUnloaded += Colliders.ForgetDestroyed;
            StartAudio(false);
            StartCoroutine(EndPhysicsSteps());
        }

        // Dispose waits for a render that is under way, and later ones write silence.
        private void OnDisable()
        {
            if (Current != this) return;
            StopAllCoroutines();
            AudioSettings.OnAudioConfigurationChanged -= StartAudio;
            SceneManager.sceneUnloaded -= Colliders.ForgetDestroyed;
            Current = null;
            _engine.Dispose();
        }

        // A change of device stops every source.
        private void StartAudio(bool deviceChanged)
        {
            _engine.SetSampleRate(AudioSettings.outputSampleRate);
            AudioSource source = GetComponent<AudioSource>();
            (source.spatialBlend, source.priority, source.ignoreListenerPause) = (0, 0, true);
            source.Play();
        }

        // Collisions are told after the solver, so motion is saved here, after the game's own FixedUpdate.
        private void FixedUpdate()
        {
            foreach (ThudBody body in Bodies) body.SaveMotion(this);
        }

        // This runs after each step's collisions, even when there are none.
        private IEnumerator EndPhysicsSteps()
        {
            var step = new WaitForFixedUpdate();
            while (true)
            {
                yield return step;
                Contacts.ReportBodies(_engine, Time.fixedDeltaTime);
                _engine.PhysicsStep(Time.fixedDeltaTime);
            }
        }

        private void LateUpdate()
        {
            Transform ears = listener != null || Camera.main == null ? listener : Camera.main.transform;
            if (ears != null)
            {
                Listener heard = Listener.Default;
                (heard.Position, heard.Forward, heard.Up) = (ears.position.ToPos(), ears.forward.ToVec(), ears.up.ToVec());
                _engine.Set(heard);
            }
            _engine.SetPaused(AudioListener.pause || Time.timeScale == 0);
            _engine.Update(Time.deltaTime, Mathf.Min(Time.unscaledDeltaTime, Time.maximumDeltaTime));
            foreach (Cue cue in _engine.Cues)
            {
                if (cue.Op == CueOp.Play) Played?.Invoke(cue);
                if (cue.Op == CueOp.Noise) NoiseMade?.Invoke(cue);
            }
        }

        private void OnApplicationPause(bool paused)
        {
            if (Current == this) _engine.SetSuspended(paused);
        }

        private void OnAudioFilterRead(float[] data, int channels) => _engine?.Render(data, channels);
    }
}
