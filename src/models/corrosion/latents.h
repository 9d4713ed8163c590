/* The latent variables. Each is linear in the model's weights; response.c combines them. */
#ifndef AS_MODELS_CORROSION_LATENTS_H
#define AS_MODELS_CORROSION_LATENTS_H

/* The potential's trends, in mV. Each has a positive gain, so that its sign always holds. */
typedef enum {
  AS_CHROMIUM_TREND,
  AS_MOLYBDENUM_TREND,
  AS_NITROGEN_TREND,
  AS_HALIDE_TREND,
  AS_TEMPERATURE_TREND,
  AS_PH_TREND,
  AS_TREND_COUNT
} AsTrend;

typedef enum {
  /* These differ between laboratories, and a calibration moves them. */
  AS_BASE_RESISTANCE,     /* °C */
  AS_CPT_SHIFT,           /* °C, from the water and the surface */
  AS_POTENTIAL_OFFSET,    /* mV */
  AS_LOG_COMMON_GAIN,     /* of all trends: how steep they are in this kind of test */
  AS_LOG_POTENTIAL_SLOPE, /* mV per °C of resistance */
  AS_REPASSIVATION_GAP,   /* mV */
  AS_G48_OFFSET,          /* °C */
  AS_CREVICE_GAP,         /* °C */
  AS_CALIBRATED_LATENT_COUNT,

  AS_ALLOYING_RESISTANCE = AS_CALIBRATED_LATENT_COUNT, /* °C, from Mo, W and N */
  AS_LOG_ALLOYING_GAIN,                                /* how well those act in this matrix */
  AS_ALUMINIUM_PH_SLOPE, /* mV per pH unit; the oxide is amphoteric, so either sign occurs */
  AS_LOGIT_REPASSIVATION_SLOPE,
  AS_LOG_G48_SLOPE,
  AS_LOGIT_CREVICE_SLOPE,
  AS_FIRST_TREND,
  AS_FIRST_LOG_GAIN = AS_FIRST_TREND + AS_TREND_COUNT,
  AS_LATENT_COUNT = AS_FIRST_LOG_GAIN + AS_TREND_COUNT
} AsLatent;

#define AS_TREND(name) (AS_FIRST_TREND + AS_##name##_TREND)
#define AS_LOG_GAIN(name) (AS_FIRST_LOG_GAIN + AS_##name##_TREND)

typedef struct {
  double values[AS_LATENT_COUNT];
} AsLatents;

#endif
