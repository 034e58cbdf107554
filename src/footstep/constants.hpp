// The thresholds by which a walker's movement is judged. What a sound designer may want to change is in the
// bank's walker types instead.
//
// Lengths are in metres for a person, and Physique::length scales them to the walker. Speeds are shares of
// the walker's own walking speed. Times in seconds describe games and networks rather than bodies, so they
// are the same for every walker.
#pragma once

#include <cstdint>

namespace thud::footstep {

// ---- The pool of walkers ----

// A walker that has been still for this many seconds gives its room to any other that needs it.
inline constexpr float kRestsAfter = 0.25F;
// A walker counts as present for this many seconds after a report, since a remote player's may come that
// seldom.
inline constexpr float kLongestReportInterval = 1;
// A walker that has not been reported for this many seconds is forgotten.
inline constexpr float kForgottenAfter = 10;

// ---- Speed over the ground ----

// A walker that is slower than this share of its walking speed is standing.
inline constexpr float kStandingShare = 0.1F;
// Movement that stays within this distance is trembling, as a capsule does when it is pushed against a wall.
inline constexpr float kDeadZone = 0.06F;
// A position that changes by less than this has been repeated.
inline constexpr float kLeastMove = 1e-5F;
// A remote player's position may repeat for this many of its usual intervals, up to this many seconds, before
// the player is taken to have stopped.
inline constexpr float kHeldIntervals = 2.5F;
inline constexpr float kLongestHold = 0.35F;
// The usual interval follows a longer one at once, and a shorter one by this share at each report.
inline constexpr float kIntervalDecay = 0.1F;
// The velocity is averaged over this many intervals, within these limits in seconds.
inline constexpr float kSmoothedIntervals = 3;
inline constexpr float kLeastSmoothing = 0.05F;
inline constexpr float kMostSmoothing = 0.35F;
// A walker goes on for at most this many seconds after its last report.
inline constexpr float kLongestExtrapolation = 0.6F;
// Height that changes faster than this, as rise over run, is a controller snapping to a stair.
inline constexpr float kSteepestWalk = 1.2F;

// A turn or stop scuffs when the velocity keeps less than kScuffKeeps of the momentum, which is the velocity
// averaged over kMomentumSeconds. That average lags, so it need only reach kScuffMomentum of `scuff_speed`.
inline constexpr float kMomentumSeconds = 0.22F;
inline constexpr float kScuffKeeps = 0.3F;
inline constexpr float kScuffMomentum = 0.65F;

// A move is a teleport if it is longer than kShortestTeleport and faster than any run or fall. A run may
// reach kSprintsInFastestRun times the sprinting speed, or kFastestRun. Both that and kFastestFall are in
// m/s.
inline constexpr float kShortestTeleport = 2;
inline constexpr float kSprintsInFastestRun = 4;
inline constexpr float kFastestRun = 30;
inline constexpr float kFastestFall = 150;

// ---- Steps by distance ----

// These are in steps. The first foot comes down half a step after spawning, and no sooner than a quarter of a
// step after a pause. A walker that is briefly off the ground may fall half a step behind.
inline constexpr float kFirstStep = 0.5F;
inline constexpr float kStepAfterPause = 0.25F;
inline constexpr float kMostStepsOwed = 0.5F;
// One long frame makes at most this many steps, or one for each foot if that is more.
inline constexpr std::uint32_t kMostStepsInATick = 3;
// A gait is kept down to this share of its `from_speed`, so that a speed near the limit does not flip it.
inline constexpr float kGaitHysteresis = 0.9F;
// A gait phase must move this many steps away from a footfall before it can make the same one again.
inline constexpr float kPhaseHysteresis = 0.25F;

// ---- Jumps, falls and stairs ----

// A smaller drop is no landing.
inline constexpr float kLeastDrop = 0.05F;
// A moving walker takes a drop of up to this height in its stride. It is two stairs and a little more.
inline constexpr float kStairDrop = 0.4F;
// A walker that leaves the ground again within this distance of touching it is on a flight of stairs or a
// hill.
inline constexpr float kLongestTread = 0.5F;
// A walker that rises this far has jumped, whether or not the game said so.
inline constexpr float kLeastJump = 0.1F;
// A flight of fewer seconds that ends slowly is a stumble over a stair or a bump.
inline constexpr float kStumbleSeconds = 0.3F;
// On the way down stairs, one flight may last this many times as long as the last and still be a stair.
inline constexpr float kHopVariation = 2.5F;
// The legs keep running through such a flight for this many times the last one's length, up to these seconds.
inline constexpr float kBridgedShare = 1.25F;
inline constexpr float kLongestBridge = 0.5F;
// A longer flight, in seconds, is never part of a run down a hill.
inline constexpr float kLongestHop = 1.5F;
// Running off a ledge and running down a hill end in the same first touchdown. It is held for this many
// seconds, and is a step if by then the ground has fallen away at kHillShare of the flight's own slope.
inline constexpr float kTouchdownWait = 0.045F;
inline constexpr float kHillShare = 0.4F;

// A controller's grounded flag may be wrongly false for this many seconds.
inline constexpr float kFlickerSeconds = 0.12F;
// Games allow a jump for this many seconds after the walker has run off a ledge.
inline constexpr float kCoyoteSeconds = 0.25F;
// A jump in mid-air is taken as a hop off unseen ground once the walker has fallen back by this share of its
// rise, if a slope of this rise over run could join that place to the last ground. Any other is a double
// jump.
inline constexpr float kHopFallsBack = 0.25F;
inline constexpr float kSteepestHopping = 0.7F;
// A foot that comes down this many seconds after a landing, or this share of a step, is part of the landing.
inline constexpr float kLandingSeconds = 0.12F;
inline constexpr float kLandingShare = 0.3F;

// No game's gravity is stronger than this, in m/s². A larger estimate comes from a sudden push.
inline constexpr float kStrongestGravity = 60;
// A fall that kept kSteadyFall of its speed in one interval, and drops under kSuddenStop of it in the next,
// has met the ground if the grounded flag follows within kLateFlagSeconds.
inline constexpr float kSteadyFall = 0.99F;
inline constexpr float kSuddenStop = 0.9F;
inline constexpr float kLateFlagSeconds = 0.04F;

// ---- Sliding ----

// A slide is found without being reported when the walker keeps to one slope, within this share of it, for
// this many seconds, at this share of its walking speed. A fall curves, and a snap to the ground is brief.
inline constexpr float kSlopeTolerance = 0.04F;
inline constexpr float kSlideStartsAfter = 0.15F;
inline constexpr float kLeastSlideSpeed = 1.25F;
// A steeper descent, in radians, is a lift or a fall. This is 80 degrees.
inline constexpr float kSteepestSlide = 1.4F;
// The surface under a slide is looked up this often, and fades into the next over this long, in seconds.
inline constexpr float kSlideLookupSeconds = 0.1F;
inline constexpr float kSlideCrossFade = 0.1F;

// ---- Water ----

// A walker off the ground looks for water each time that it has risen or sunk this far. Level travel counts
// for kLevelProbeShare of that. In water it also looks after this many seconds, since the level may change.
inline constexpr float kProbeDistance = 0.05F;
inline constexpr float kLevelProbeShare = 0.2F;
inline constexpr float kProbeSeconds = 0.25F;
// Running into water splashes as much as falling into it at this share of the speed.
inline constexpr float kLevelEntryShare = 0.4F;
// A splash has this gain at the lower end of `splash_speed`, and 1 at the upper.
inline constexpr float kLightestSplash = 0.5F;
// A walker has left the water when its depth is under this share of the depth at which it wades.
inline constexpr float kLeavingShare = 0.5F;
// A fall that would have gone this many times the wading depth, and has met no ground, was into deep water.
inline constexpr float kPuddleMargin = 2;
// A point on the very top of a volume of water counts as this many metres deep.
inline constexpr float kSurfaceDepth = 0.001F;
// A walker is swimming once it has been off the ground in water for this many seconds. A jump on the bed of a
// pool takes the longer time.
inline constexpr float kFloatSeconds = 0.3F;
inline constexpr float kFloatSecondsAfterJump = 1;
// The head is under when the feet are this deep. A walker that says it is swimming, in water that Thud cannot
// find, is at the second depth.
inline constexpr float kSubmergedDepth = 1.7F;
inline constexpr float kSwimmingDepth = 1.3F;
// Strokes are between these many walking steps apart. A swimmer that treads water makes the slowest.
inline constexpr float kQuickestStroke = 1.2F;
inline constexpr float kSlowestStroke = 4;
// These scale `swim_gain` for a swimmer that is still, and for one that is under the surface.
inline constexpr float kTreadingGain = 0.4F;
inline constexpr float kSubmergedGain = 0.6F;
// Strokes follow the distance again when an animation has sent no event for this many seconds.
inline constexpr float kAnimatedStrokeSeconds = 2.5F;
// A wade has these gains at the two ends of `wade_depth`.
inline constexpr float kShallowWadeGain = 0.75F;
inline constexpr float kDeepWadeGain = 1.25F;
// A puddle wets only the soles, which gives this share of a soaking. Only a wetter walker drips.
inline constexpr float kPuddleWetness = 0.2F;
// The seconds between drips grow from the first to the second as the walker dries.
inline constexpr float kQuickestDrip = 0.2F;
inline constexpr float kSlowestDrip = 1.2F;

// A listener's hearing goes from clear to fully muffled between these depths, in metres for any listener. The
// first keeps a listener at ground level out of puddles.
inline constexpr float kMuffledFrom = 0.1F;
inline constexpr float kMuffledFully = 0.25F;
// The change takes at least this many seconds, so that it does not click.
inline constexpr float kMuffleSeconds = 0.08F;

// ---- Blended animation events ----

// The weights of clips that play together sum to no more than kWholeBlend. An event of kFullWeight is either
// the only clip or comes from an engine that gives no weights.
inline constexpr float kWholeBlend = 1.05F;
inline constexpr float kFullWeight = 0.99F;
// The heaviest clip leads for this many walking steps after its last event.
inline constexpr float kLeadingSteps = 2.1F;
// No foot comes down twice within this share of a sprinting step.
inline constexpr float kQuickestFoot = 0.4F;

// Events without weights come from a lasting blend once they have clashed this often. They come from one clip
// again after kCalmEvents without a clash if they are evenly spaced, and after kCalmUnevenEvents in any case.
inline constexpr std::uint8_t kLastingClashes = 3;
inline constexpr std::uint8_t kCalmEvents = 4;
inline constexpr std::uint8_t kCalmUnevenEvents = 13;
// An event clashes with an even rhythm if it comes before this share of the usual gap.
inline constexpr float kEarlyShare = 0.5F;
// One clip's gaps agree to this many ticks, plus this share of the gap.
inline constexpr float kGapTicks = 1.2F;
inline constexpr float kGapShare = 0.03F;
// After a clash, no step comes before this share of the expected gap. In a lasting blend, every step is
// within kStepLeeway of the followed clip's gap.
inline constexpr float kSoonestStep = 0.7F;
inline constexpr float kStepLeeway = 0.1F;
// A clip that has been silent for this many of its gaps is no longer followed.
inline constexpr float kClipLostAfter = 3.5F;
// Another clip takes over when its rhythm suits the speed better by this factor, and has held for this many
// events.
inline constexpr float kBetterClip = 1.25F;
inline constexpr std::uint8_t kRivalProofs = 3;
// Events that are further apart than this many walking steps belong to different walks.
inline constexpr float kPauseSteps = 3;

// ---- Steps from the feet's positions ----

// A foot is planted when it slows to this share of its swing's top speed. Its vertical speed counts for
// kVerticalShare, since the ankle and the toe are still sinking when the heel strikes.
inline constexpr float kPlantShare = 0.15F;
inline constexpr float kVerticalShare = 0.6F;
// A foot that rises faster than this share of its top speed is not being planted.
inline constexpr float kRisingShare = 0.1F;
// Clips seldom match the controller's speed, so a planted foot may skate forward at this share of that speed.
inline constexpr float kSkateShare = 0.45F;
// A game may move a character at several times its clip's speed. The foot's slowest share is then taken from
// the last one or two windows of these seconds, and it counts as planted until it has made up kSkateMargin of
// the rest. A foot that never drops below kGlidingShare is not walking, so the steps follow the distance.
inline constexpr float kSkateWindow = 0.6F;
inline constexpr float kSkateMargin = 0.25F;
inline constexpr float kGlidingShare = 0.9F;
// A foot under this share of the walking speed is at rest. A swing must reach the second share to be a step.
inline constexpr float kRestingFoot = 0.1F;
inline constexpr float kSlowestSwing = 0.2F;
// Speeds that differ by less than this share of the walking speed are the same, whatever rounding says.
inline constexpr float kSameSpeed = 0.002F;
// A swing begins when the foot has moved this far, which an idle animation's sway does not.
inline constexpr float kLeastSwing = 0.07F;
// A foot has left the ground when it is this far from the height at which it stood. One that goes straight up
// has been lifted at the second height.
inline constexpr float kLeastClearance = 0.01F;
inline constexpr float kStraightLift = 0.12F;
// A foot that stops without having come down is planted only if it rose by less than this share of its
// travel. Otherwise it is being held up, as in a kick.
inline constexpr float kLowSwing = 0.15F;
// A foot drags when it has gone this far without leaving the ground, at this share of the walking speed.
inline constexpr float kLeastDrag = 0.2F;
inline constexpr float kSlowestDrag = 0.3F;
// The bone that is tracked is at most this far above the sole.
inline constexpr float kHighestBone = 0.15F;
// A swing that is shorter than a step is quieter, down to this gain.
inline constexpr float kShortStepGain = 0.5F;
// A pose may be held for this many seconds, as when a distant character is animated at a low rate. After
// that, or when the feet are not reported at all, steps follow the distance.
inline constexpr float kLongestPose = 0.3F;
// Some clips move the feet without ever seeming to plant one, as a stylised sprint may. A walker that keeps
// at least this share of its walking speed for this many of a walk's steps with no plant follows the distance
// until the next.
inline constexpr float kSurelyWalkingShare = 0.75F;
inline constexpr float kMostStepsWithoutAPlant = 1.8F;
// A foot's speed is measured over at least this many seconds, so that a high frame rate finds the same
// moments.
inline constexpr float kShortestFootSample = 0.0125F;
// A pose counts as held when the foot's distance from the walker changes by less than this share of its
// travel.
inline constexpr float kHeldPoseShare = 0.003F;
// A foot that has not been reported for this many seconds is forgotten.
inline constexpr float kFootLastsSeconds = 1;
// There is room for this many tracked feet beyond half of `max_walkers`.
inline constexpr std::uint32_t kSpareFeet = 64;

}  // namespace thud::footstep
