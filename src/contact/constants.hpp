// The numbers by which contacts are judged. Lengths are in metres, speeds in m/s and times in seconds.
// What a sound designer would want to change is in the bank instead.
#pragma once

#include <cstdint>

namespace thud::contact {

// ---- Touching ----

// Two bodies still rub across a gap this wide, because no solver holds them exactly together.
inline constexpr float kTouchingGap = 0.005F;

// A body that moves away from a surface faster than this is leaving it, and does not rub it.
inline constexpr float kLeavingSpeed = 0.5F;

// A surface bears a body only if it accelerates the body by this much, in m/s². That is well below any
// gravity that a game would use, and it keeps a body that floats past a wall silent.
inline constexpr float kLeastSupport = 0.05F;

// An overlap this much deeper than two steps of travel was not made by a hit: the game put the body there.
inline constexpr float kDeepOverlap = 0.05F;

// Normals whose cosine is above this, so within 26 degrees, belong to the same side of a body.
inline constexpr float kSameDirection = 0.9F;

// A body is taken for a ball where its sides are equal to within the first share, and it is touched no
// further from its centre than the second share of its radius. The edges of a cube are at 1.41.
inline constexpr float kBallTolerance = 0.03F;
inline constexpr float kBallReach = 1.25F;

// A face that twists in place slides, on average, at this share of the distance to its corners.
inline constexpr float kTwistRadiusShare = 0.6F;

// While an object's `settle` time lasts, its hits are silent below the first speed, and its slides and rolls
// below the second.
inline constexpr float kSettlingHit = 2;
inline constexpr float kSettlingRub = 0.5F;

// A body has been teleported if it turns up further away than this, beyond what its speed could explain.
inline constexpr float kTeleportDistance = 1;
inline constexpr float kTeleportSpeedSlack = 5;

// ---- Hits ----

// A step of no length is taken to be this long, so that a gap can be divided by it.
inline constexpr float kShortestStep = 1e-6F;

// A hit is confirmed once the solver has taken away this share of its closing speed.
inline constexpr float kConfirmingShare = 0.5F;

// A smaller change than this in the closing speed means that the solver ignored the contact.
inline constexpr float kLeastFelt = 0.02F;

// A steady force makes a body close on its support at the same speed in every step. A hit must be this many
// times as fast as that.
inline constexpr float kStandsOut = 1.5F;

// A hand that presses harder and harder adds about as much speed in each step. Within an unbroken press, a
// hit must add this many times as much as any step before it.
inline constexpr float kSuddenRise = 1.25F;

// A press is remembered across a gap this long, and the memory of its load fades with this time constant.
inline constexpr double kPressMemory = 0.12;
inline constexpr float kLoadFadeTime = 0.25F;

// A body that is seen again within this distance of where it rested has been asleep.
inline constexpr float kSleepDistance = 0.02F;

// ---- Bumps that come only from the ground being made of triangles ----

// A change of motion this large can be seen, so it is heard whatever caused it.
inline constexpr float kVisibleKick = 1.9F;

// A curve is made of flat facets, and a ball bumps on each. A bump that turns its path by less than this
// sine, which is 17 degrees, is part of the roll.
inline constexpr float kFacetSine = 0.3F;

// A body that has slid or rolled this recently is still running along the ground.
inline constexpr float kRunningMemory = 0.15F;

// A point this close to the plane that a body runs on is part of that plane, and a normal leans from the
// plane's if their cosine is below the second number, which is 3 degrees.
inline constexpr float kPlaneTolerance = 0.006F;
inline constexpr float kLeaningCosine = 0.9986F;

// The normal at an edge leans by no more than this cosine, which is 53 degrees.
inline constexpr float kSteepestEdge = 0.6F;

// A body that trips on an edge is back on its plane within this time.
inline constexpr float kLongestHop = 0.4F;

// A contact that is more level than the plane by this much of a cosine is the floor at the foot of a ramp.
inline constexpr float kMoreLevel = 0.005F;

// ---- Cooldowns ----

// During a cooldown, a hit is heard only if it is this many times as hard as the last.
inline constexpr float kClearlyHarder = 1.1F;

// ---- Bodies that the solver keeps shaking ----

// A body is stuck once it has stayed this long near one place. Near is a share of its size, between two
// distances. The place follows the body with the same time constant, so a pile that creeps is stuck too.
inline constexpr float kStuckTime = 0.75F;
inline constexpr float kStuckShareOfSize = 0.5F;
inline constexpr float kLeastStuckDistance = 0.04F;
inline constexpr float kGreatestStuckDistance = 0.15F;

// A contact jostles a body if it closes this fast, or is with another neighbour than the last. A stuck body
// is being shaken if that happens in about this share of the steps.
inline constexpr float kJostlingSpeed = 0.25F;
inline constexpr float kShakingShare = 0.25F;

// Its hits must then be this many times as fast as its contacts have lately been, and that memory fades with
// this time constant.
inline constexpr float kStandsOutFromShaking = 3;
inline constexpr float kShakeFadeTime = 1.5F;

// It can still slide or roll on the spot, as on a conveyor belt. It must then go this fast, and keep this
// share of its slip in one direction.
inline constexpr float kLeastSpeedOnTheSpot = 0.6F;
inline constexpr float kSteadyNetSlip = 0.9F;

// Slip is averaged with this time constant. If less than this share of it is left, it goes to and fro on the
// spot, and is no slide.
inline constexpr float kSlipAveragingTime = 0.1F;
inline constexpr float kLeastNetSlip = 0.5F;

// ---- Slides and rolls ----

// Every rolling body slips a little. Slip below this share of the rolling speed makes no slide.
inline constexpr float kRollingCreep = 0.15F;

// A body that tips over an edge leans further by all that it turns. One that leans by less than this share of
// its turn is rolling.
inline constexpr float kRollingLeanShare = 0.4F;

// A many-sided body rolls too. It shows that by turning through this many radians without ever leaning by
// more than this sine, which allows for eleven sides or more.
inline constexpr float kRoundTurn = 0.7F;
inline constexpr float kRoundLean = 0.3F;

// Not even an egg rolls with a lean past this sine.
inline constexpr float kGreatestLean = 0.5F;

// A loop starts after this much rubbing and this much distance. Less is a bounce, or a pile that creaks.
inline constexpr float kLoopStartTime = 0.04F;
inline constexpr float kLoopStartDistance = 0.025F;

// A loop keeps its level through a gap in contact of the first length, and then fades. It keeps its voice for
// the second, and for the third if it is still fading.
inline constexpr double kLoopHoldTime = 0.05;
inline constexpr double kLoopBridgeTime = 0.12;
inline constexpr double kLoopEndTime = 0.3;

// How often a loop looks its surfaces up, and how long it takes to cross-fade when they change.
inline constexpr double kSurfaceLookupInterval = 0.05;
inline constexpr float kCrossFadeTime = 0.1F;

// Real seconds for which loops outlast a stopped game clock, unless the engine is paused.
inline constexpr double kLongestFreeze = 0.25;

// ---- Wheels ----

// A tyre grips best while it slips a little. Slip below this share of its rolling speed is no skid.
inline constexpr float kTyreCreep = 0.12F;

// The load in kg at which a tyre sounds as the bank says, which is a quarter of a family car.
inline constexpr float kReferenceWheelLoad = 300;

// A wheel displaces about as much water as a body of this many kg.
inline constexpr float kWheelSplashMass = 20;

// ---- Water ----

// A body enters water when a point this share of its least half-extent ahead of its centre does. That point
// is inside the body, so it stays above the floor that the body rolls on.
inline constexpr float kWaterProbeShare = 0.9F;

// The moment of entry is found by halving the step this many times, which gives it to about a millisecond.
inline constexpr int kEntrySearchSteps = 4;

// For this long after a splash, a body makes no other.
inline constexpr double kSplashCooldown = 0.25;

// A hit on the bottom still throws up water that is this much deeper than the body is long.
inline constexpr float kShallowWaterDepth = 0.3F;

// ---- Level ----

// A body of this mass in kg and this length sounds as the bank says. `mass_db` and `size_db` move the level
// from there, within these gains.
inline constexpr float kReferenceMass = 1;
inline constexpr float kReferenceSize = 0.5F;
inline constexpr float kLeastBodyGain = 0.2F;
inline constexpr float kGreatestBodyGain = 2;

// A body this many times as heavy as another is a vehicle to it, and carries the sound of their hit along.
inline constexpr float kVehicleMassRatio = 10;

// ---- The ranking, which estimates loudness before any surface is known ----

// The gain for each m/s of a usual impact, and of a usual slide or roll, which is a quieter kind of sound.
inline constexpr float kImpactGainPerSpeed = 0.125F;
inline constexpr float kRubGainPerSpeed = 0.03F;

// Few bodies in flight are about to enter water, so a flight ranks as a hit of this share of its speed.
inline constexpr float kChanceOfASplash = 0.02F;

// A body that has had a contact within this many seconds is ranked as if it had a very faint one now.
inline constexpr double kRestsAfter = 0.5;
inline constexpr float kLoudnessBetweenContacts = 1e-3F;

}  // namespace thud::contact
