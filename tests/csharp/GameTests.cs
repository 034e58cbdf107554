using System;
using System.Collections.Generic;
using System.Linq;
using static Thud.Tests.Program;

namespace Thud.Tests
{
    /// <summary>The logic that the Unity components lean on.</summary>
    internal static class GameTests
    {
        private const float Dt = 1f / 60;
        private static readonly Vec Up = new Vec(0, 1, 0);

        public static void ALeftHandedWorldIsHeardOnTheRightSide()
        {
            Config config = Config.Default;
            config.LeftHanded = true;
            using Engine engine = Engine.Create(config);
            Listener listener = Listener.Default;
            listener.Forward = new Vec(0, 0, 1);
            engine.Set(listener);
            Sound sound = BindingTests.SoundOf("wood", "impact");
            sound.Position = new Pos(2, 0, 0);
            engine.Run(1, _ => engine.Play(sound));
            var quad = new float[4 * 4800];
            engine.Render(quad, 4);
            float Peak(int channel) => quad.Where((_, i) => i % 4 == channel).Max();
            Expect((Peak(1) > 2 * Peak(0), Peak(2), Peak(3)), (true, 0f, 0f));
        }

        public static void AlphamapsAreIndexedByZThenX()
        {
            using Engine engine = Engine.Create();
            var weights = new float[3, 2, 2];
            for (int cell = 0; cell < 6; ++cell) weights[cell / 2, cell % 2, cell == 1 ? 1 : 0] = 1;
            TerrainTile tile = TerrainTile.Default;
            (tile.Object, tile.Size0, tile.Size1) = (5, 20, 30);
            Expect(engine.Set(tile, new Text[] { "grass", "sand" }, weights), Result.Ok);
            Expect((engine.SurfaceAt(5, new Pos(15, 0, 5)), engine.SurfaceAt(5, new Pos(5, 0, 15))), ("sand", "grass"));
        }

        public static void ACharacterStepsOnItsFloorAndNotItsWall()
        {
            using Engine engine = World();
            var character = new CharacterTracker(9);
            List<Cue> plays = engine.Run(120, frame =>
            {
                var feet = new Pos(frame * 0.03, 0, 0);
                character.Hit(1, 0, feet, Up);
                character.Hit(2, 0, feet, new Vec(0.9f, 0.4f, 0));
                character.Report(engine, feet, true, default, Dt);
            });
            Expect((plays.Count > 2, plays.Distinct(new SameSound()).ToList().Heard()), (true, "metal step"));
        }

        public static void ACharacterRidesInSilenceThenJumpsAndLands()
        {
            using Engine engine = World();
            var character = new CharacterTracker(9);
            Expect(engine.Run(200, frame =>
            {
                float air = Math.Max(frame - 120, 0) * Dt, height = Math.Max(4 * air - 4.9f * air * air, 0);
                var feet = new Pos(frame * 0.05, height, 0);
                if (height == 0) character.Hit(1, 0, feet, Up);
                character.Report(engine, feet, height == 0, new Vec(0.05f, 0, 0), Dt);
            }).Heard(), "metal jump, metal land");
        }

        public static void ACollisionThatBothSidesReportIsReportedOnce()
        {
            string Collide(bool bothSides)
            {
                using var trace = new System.IO.MemoryStream();
                using (Engine engine = Engine.Create(Config.Default, trace: trace))
                {
                    var contacts = new ContactCollector();
                    contacts.Save(new ContactSide { Object = 1, Mass = 1, Velocity = Up * -3 }, bothSides);
                    contacts.Save(new ContactSide { Object = 2, Mass = 1 });
                    if (bothSides) contacts.Add(engine, 1, 0, new ContactSide { Object = 2 }, Face(Up, 0), Dt);
                    contacts.Add(engine, 2, 0, new ContactSide { Object = 1 }, Face(Up * -1, 0), Dt);
                    Expect(engine.Run(1, _ => engine.PhysicsStep(Dt)).Max(cue => cue.Speed), 3f);
                }
                return System.Text.Encoding.UTF8.GetString(trace.ToArray());
            }
            Expect((Collide(true).Split("\"manifolds\"").Length, Collide(false).Split("\"manifolds\"").Length), (2, 2));
        }

        public static void SpinTellsARollFromASlideAndAGapIsSilent()
        {
            Expect(Travel(0, 0), "wood slide");
            Expect(Travel(-4, 0), "wood roll");
            Expect(Travel(0, -0.02f), "");
        }

        public static void AHitThatTheBodyDidNotFeelIsSilent()
        {
            string Drop(float speedAfter)
            {
                using Engine engine = World();
                var contacts = new ContactCollector();
                contacts.Save(new ContactSide { Object = 2, Mass = 5, Position = new Pos(0, 0.5, 0), Velocity = Up * -3 });
                contacts.SaveSolved(2, Up * speedAfter, default);
                contacts.Add(engine, 2, 0, new ContactSide { Object = 1 }, Face(Up, 0), Dt);
                contacts.ReportBodies(engine, Dt);
                return engine.Run(1, _ => engine.PhysicsStep(Dt)).Heard();
            }
            Expect((Drop(1), Drop(-3)), ("wood impact", ""));
        }

        private static string Travel(float spin, float depth)
        {
            using Engine engine = World();
            var contacts = new ContactCollector();
            return engine.Run(30, frame =>
            {
                contacts.Save(new ContactSide { Object = 2, Mass = 5, Position = new Pos(2 * Dt * frame, 0.5, 0), Velocity = new Vec(2, 0, 0), Spin = new Vec(0, 0, spin) });
                contacts.Add(engine, 2, 0, new ContactSide { Object = 1 }, Face(Up, depth, 2 * Dt * frame), Dt);
                engine.PhysicsStep(Dt);
            }).Heard();
        }

        private static TouchPoint[] Face(Vec normal, float depth, double x = 0) =>
            new[] { -0.2, 0.2 }.Select(z => new TouchPoint { Point = new Pos(x, 0, z), Normal = normal, Depth = depth }).ToArray();

        private static Engine World()
        {
            Engine engine = Engine.Create();
            WorldObject description = WorldObject.Default;
            (description.Id, description.Tag) = (1, "metal");
            engine.Set(description);
            (description.Id, description.Tag, description.Material) = (2, "", "Plank");
            engine.Set(description);
            return engine;
        }

        private sealed class SameSound : EqualityComparer<Cue>
        {
            public override bool Equals(Cue a, Cue b) => a.Surface == b.Surface && a.Kind == b.Kind;

            public override int GetHashCode(Cue cue) => cue.Kind.GetHashCode();
        }
    }
}
