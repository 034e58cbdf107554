#include <stdio.h>
#include <thud/thud.h>

int main(void) {
  static float samples[800 * 2];
  thud_engine* engine;
  if (thud_engine_create(NULL, &engine, NULL) != THUD_OK) return 1;

  thud_walker walker;
  thud_walker_init(&walker, sizeof walker);
  for (int frame = 0; frame < 120; ++frame) {
    walker.position.x += 2.0 / 60; /* your character's feet */
    thud_walker_report(engine, &walker);
    thud_update(engine, 1.0 / 60);
    thud_render(engine, samples, 800); /* in your audio callback: 48 kHz stereo */

    const thud_cue* cue;
    for (uint32_t i = 0; (cue = thud_cue_at(thud_cues(engine), i)) != NULL; ++i) {
      if (cue->op == THUD_CUE_PLAY) printf("%.2f s: %s on %s\n", cue->time, cue->kind, cue->surface);
    }
  }
  thud_engine_destroy(engine);
  return 0;
}
