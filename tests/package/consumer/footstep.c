/* Succeeds if a footstep is heard. With the files library, its argument is a bank. */
#include <thud/files.h>
#include <thud/thud.h>

int main(int count, char** words) {
  static float samples[2 * 9600];
  thud_bank* bank = NULL;
#ifdef WITH_FILES
  if (thud_bank_load_file(words[count - 1], NULL, &bank, NULL) != THUD_OK) return 2;
#else
  (void)count, (void)words;
#endif
  thud_config config;
  thud_config_init(&config, sizeof config);
  config.bank = bank;
  thud_engine* engine;
  if (thud_engine_create(&config, &engine, NULL) != THUD_OK) return 3;

  thud_sound step;
  thud_sound_init(&step, sizeof step);
  step.kind = "step";
  thud_sound_play(engine, &step);
  thud_update(engine, 0.2);
  thud_render(engine, samples, 9600);
  thud_engine_destroy(engine);
  thud_bank_release(bank);

  for (int i = 0; i < 2 * 9600; ++i) {
    if (samples[i] > 0.01F) return 0;
  }
  return 1;
}
