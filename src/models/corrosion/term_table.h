/* The physical terms: each adds weight x feature to one latent variable. The includer defines
 *
 *   TERM(label, latent, prior mean, prior standard deviation, sign, feature)
 *
 * and one or more of the group macros; terms.c defines the variables. A sign of 1 or -1 bounds the
 * weight at zero, which is what makes the monotonic laws hold for any training table. The priors'
 * sources are in docs/pitting.md. There is no include guard. */
/* clang-format off */

#ifdef CHROMIUM_ALLOY_TERMS
/* Resistance in °C. The priors are the usual PREN ratios at about 3.5 °C per unit. */
TERM("resistance",                     AS_BASE_RESISTANCE,              -2,      4,  0, 1)
TERM("Cr",                             AS_BASE_RESISTANCE,             4.5,    0.2,  1,
     low_chromium - 18)
/* Without Mo or N, more Cr does less: 310 is no better than 316. */
TERM("Cr above 19",                    AS_BASE_RESISTANCE,             2.7,    0.2,  1,
     high_chromium)
TERM("Cr above 19 x Mo, N",            AS_ALLOYING_RESISTANCE,         2.4,    0.4,  1,
     high_chromium * as_smooth_step(molybdenum + 8 * nitrogen, 0, 3))
TERM("Cr above 30",                    AS_BASE_RESISTANCE,             2.5,    0.2,  1,
     as_saturate(as_smooth_hinge(chromium - 30, 5), 30))
TERM("Mo",                             AS_ALLOYING_RESISTANCE,           6,    0.5,  1,
     low_molybdenum)
TERM("Mo above 2",                     AS_ALLOYING_RESISTANCE,        10.5,    0.5,  1,
     as_smooth_hinge(as_smooth_min(molybdenum, 5, 2) - 2, 1))
TERM("Mo above 7",                     AS_ALLOYING_RESISTANCE,          10,    0.3,  1,
     as_saturate(as_smooth_hinge(molybdenum - 7, 3), 30))
TERM("W",                              AS_ALLOYING_RESISTANCE,           6,      1,  1,
     film_factor * as_saturate(pct[AS_W], 10))
TERM("N",                              AS_ALLOYING_RESISTANCE,          90,      8,  1, nitrogen)
TERM("N x Mo",                         AS_ALLOYING_RESISTANCE,          15,     10,  1,
     nitrogen * as_saturate(molybdenum, 4))
TERM("gain: high Mn",                  AS_LOG_ALLOYING_GAIN,         -0.02,   0.02,  0,
     high_manganese)
TERM("gain: high Ni",                  AS_LOG_ALLOYING_GAIN,             0, 0.0005,  0,
     high_nickel)
/* In a two-phase steel Mo goes to the ferrite and N to the austenite, and the weaker phase pits. */
TERM("gain: duplex Ni",                AS_LOG_ALLOYING_GAIN,         -0.15,   0.03, -1,
     duplex_nickel)
TERM("gain: S",                        AS_LOG_ALLOYING_GAIN,          -0.1,   0.03, -1, sulfur)
TERM("Ni",                             AS_BASE_RESISTANCE,               0,   0.15,  0, nickel)
TERM("high Ni",                        AS_BASE_RESISTANCE,               0,   0.02,  0,
     high_nickel)
TERM("Mn",                             AS_BASE_RESISTANCE,              -4,      3, -1, manganese)
TERM("high Mn",                        AS_BASE_RESISTANCE,            -0.7,    0.5, -1,
     high_manganese)
TERM("S",                              AS_BASE_RESISTANCE,              -6,    1.5, -1, sulfur)
TERM("atypicality",                    AS_BASE_RESISTANCE,             -22,      2, -1,
     atypicality)
TERM("valve metals",                   AS_BASE_RESISTANCE,             150,     20,  1,
     as_smooth_step(valve_metal_pct, 50, 90))
TERM("Si",                             AS_BASE_RESISTANCE,               0,    1.5,  0,
     as_saturate(pct[AS_SI], 5))
TERM("Cu",                             AS_BASE_RESISTANCE,              -1,      1,  0,
     as_saturate(pct[AS_CU], 30))
TERM("Al",                             AS_BASE_RESISTANCE,              -4,    0.7,  0,
     as_saturate(pct[AS_AL], 10))
TERM("Ti",                             AS_BASE_RESISTANCE,               1,      2,  0,
     as_saturate(pct[AS_TI], 10))
TERM("Nb, Ta",                         AS_BASE_RESISTANCE,               5,      1,  0,
     as_saturate(pct[AS_NB] + pct[AS_TA], 30))
TERM("V, Re",                          AS_BASE_RESISTANCE,               2,      2,  0,
     as_saturate(pct[AS_V] + pct[AS_RE], 10))
TERM("Co",                             AS_BASE_RESISTANCE,               0,    0.3,  0,
     as_saturate(pct[AS_CO], 30))
TERM("Zr, Hf",                         AS_BASE_RESISTANCE,               0,      2,  0,
     as_saturate(pct[AS_ZR] + pct[AS_HF], 20))
/* Potentials above the CPT, in mV. */
TERM("potential",                      AS_POTENTIAL_OFFSET,            330,    100,  0, 1)
TERM("potential slope",                AS_LOG_POTENTIAL_SLOPE,         1.5,   0.25,  0, 1)
TERM("potential: Cr",                  AS_TREND(CHROMIUM),              12,      2,  1,
     as_smooth_min(chromium, 30, 5) - 18)
TERM("potential: Mo",                  AS_TREND(MOLYBDENUM),            40,     15,  1,
     as_saturate(molybdenum, 4))
TERM("potential: N",                   AS_TREND(NITROGEN),              10,    300,  1, nitrogen)
TERM("potential: Cr 9 to 15",          AS_TREND(CHROMIUM),               1,     28,  1,
     as_smooth_step(chromium, 9, 15) - as_smooth_step(18, 9, 15))
TERM("potential: Cr 13 to 19",         AS_TREND(CHROMIUM),               1,     28,  1,
     as_smooth_step(chromium, 13, 19) - as_smooth_step(18, 13, 19))
TERM("potential: Cr 17 to 23",         AS_TREND(CHROMIUM),               1,     28,  1,
     as_smooth_step(chromium, 17, 23) - as_smooth_step(18, 17, 23))
TERM("potential: Cr 21 to 30",         AS_TREND(CHROMIUM),               1,     28,  1,
     as_smooth_step(chromium, 21, 30))
TERM("potential: Cr 28 to 50",         AS_TREND(CHROMIUM),               1,     28,  1,
     as_smooth_step(chromium, 28, 50))
TERM("potential: Mo 0 to 1.5",         AS_TREND(MOLYBDENUM),             1,     40,  1,
     as_smooth_step(molybdenum, 0, 1.5))
TERM("potential: Mo 1 to 3",           AS_TREND(MOLYBDENUM),             1,     40,  1,
     as_smooth_step(molybdenum, 1, 3))
TERM("potential: Mo 2.5 to 5",         AS_TREND(MOLYBDENUM),             1,     40,  1,
     as_smooth_step(molybdenum, 2.5, 5))
TERM("potential: no film",             AS_POTENTIAL_OFFSET,           -200,     50, -1,
     1 - as_smooth_step(as_compute_chromium_equivalent(pct), 4, 11))
TERM("potential: S",                   AS_POTENTIAL_OFFSET,            -60,     15, -1, sulfur)
TERM("potential: Ni",                  AS_POTENTIAL_OFFSET,              0,      8,  0, nickel)
TERM("potential: Mn",                  AS_POTENTIAL_OFFSET,            -20,     50,  0, manganese)
TERM("potential: high Mn",             AS_POTENTIAL_OFFSET,              0,     15,  0,
     as_saturate(high_manganese, 10))
TERM("potential: atypicality",         AS_POTENTIAL_OFFSET,             80,     60,  0,
     atypicality)
TERM("potential: Si",                  AS_POTENTIAL_OFFSET,              0,     30,  0,
     as_saturate(pct[AS_SI], 5))
TERM("potential: Al",                  AS_POTENTIAL_OFFSET,              0,     20,  0,
     as_saturate(pct[AS_AL], 10))
TERM("potential: Al in Fe",            AS_POTENTIAL_OFFSET,             40,     40,  0,
     as_saturate(pct[AS_AL], 20) * host_iron_fraction * host_iron_fraction)
TERM("repassivation gap",              AS_REPASSIVATION_GAP,           120,     60,  0, 1)
TERM("repassivation slope",            AS_LOGIT_REPASSIVATION_SLOPE,  -0.6,    0.4,  0, 1)
/* The ferric chloride tests, in °C. */
TERM("G48",                            AS_G48_OFFSET,                   35,      3,  0, 1)
TERM("G48 slope",                      AS_LOG_G48_SLOPE,              -0.3,   0.08,  0, 1)
TERM("G48: Ni",                        AS_G48_OFFSET,                    0,   0.25,  0, nickel)
TERM("G48: Mn",                        AS_G48_OFFSET,                   -1,      2,  0, manganese)
TERM("G48: Mo above 5",                AS_G48_OFFSET,                    1,    0.6,  1,
     as_saturate(as_smooth_hinge(molybdenum - 5, 1), 5))
TERM("crevice gap",                    AS_CREVICE_GAP,                  22,      4,  0, 1)
TERM("crevice slope",                  AS_LOGIT_CREVICE_SLOPE,        -1.0,   0.15,  0, 1)
TERM("crevice gap: Ni",                AS_CREVICE_GAP,                 0.5,   0.25,  0, nickel)
TERM("crevice slope: Ni base",         AS_LOGIT_CREVICE_SLOPE,         0.8,   0.15,  0,
     as_smooth_step(pct[AS_NI], 25, 45))
#endif

#ifdef ALUMINIUM_ALLOY_TERMS
/* In mV. ASTM G69 gives -750 for 1100, -610 for 2024-T3 and -885 for 7072. */
TERM("Al alloy",                       AS_POTENTIAL_OFFSET,           -745,     10,  0, 1)
TERM("Al alloy: Cu",                   AS_POTENTIAL_OFFSET,            125,     10,  1,
     as_saturate(pct[AS_CU], 1.5))
TERM("Al alloy: Zn",                   AS_POTENTIAL_OFFSET,           -900,     20, -1,
     as_saturate(pct[AS_ZN], 0.15) * (1 - 0.2 * as_saturate(pct[AS_CU], 1.5)))
TERM("Al alloy: Sn, In, Ga",           AS_POTENTIAL_OFFSET,          -6000,   1000, -1,
     as_saturate(pct[AS_SN] + pct[AS_IN] + pct[AS_GA], 0.05))
TERM("Al alloy: Mg",                   AS_POTENTIAL_OFFSET,             -5,      5,  0,
     as_saturate(pct[AS_MG], 5))
/* These dissolve in Al only in sputtered or rapidly quenched alloys, hence the thresholds. */
TERM("Al alloy: Cr",                   AS_TREND(CHROMIUM),              10,     15,  1,
     as_saturate(as_smooth_hinge(pct[AS_CR] - 0.8, 0.4), 60))
TERM("Al alloy: first Cr",             AS_TREND(CHROMIUM),             100,    100,  1,
     as_saturate(as_smooth_hinge(pct[AS_CR] - 0.8, 0.4), 3))
TERM("Al alloy: Mo",                   AS_TREND(CHROMIUM),              10,     15,  1,
     pct[AS_MO])
TERM("Al alloy: first Mo",             AS_TREND(CHROMIUM),              50,    100,  1,
     as_saturate(pct[AS_MO], 3))
TERM("Al alloy: W",                    AS_TREND(CHROMIUM),              30,     30,  1,
     as_saturate(pct[AS_W], 30))
TERM("Al alloy: first W",              AS_TREND(CHROMIUM),              50,    100,  1,
     as_saturate(pct[AS_W], 3))
TERM("Al alloy: Cr 5 to 20",           AS_TREND(CHROMIUM),              50,    100,  1,
     as_smooth_step(pct[AS_CR], 5, 20))
TERM("Al alloy: Cr 15 to 45",          AS_TREND(CHROMIUM),              50,    100,  1,
     as_smooth_step(pct[AS_CR], 15, 45))
TERM("Al alloy: Cr 40 to 75",          AS_TREND(CHROMIUM),              50,    100,  1,
     as_smooth_step(pct[AS_CR], 40, 75))
TERM("Al alloy: Mo 5 to 20",           AS_TREND(CHROMIUM),              50,    100,  1,
     as_smooth_step(pct[AS_MO], 5, 20))
TERM("Al alloy: Mo 15 to 45",          AS_TREND(CHROMIUM),              50,    100,  1,
     as_smooth_step(pct[AS_MO], 15, 45))
TERM("Al alloy: Mo 40 to 75",          AS_TREND(CHROMIUM),              50,    100,  1,
     as_smooth_step(pct[AS_MO], 40, 75))
TERM("Al alloy: valve metals",         AS_TREND(CHROMIUM),              20,     20,  0,
     as_saturate(pct[AS_NB] + pct[AS_TA] + pct[AS_TI] + pct[AS_ZR], 60))
TERM("Al alloy: rare earths",          AS_POTENTIAL_OFFSET,             10,     20,  0,
     as_saturate(pct[AS_Y] + pct[AS_CE] + pct[AS_GD], 20))
TERM("Al alloy: Ni, Co",               AS_POTENTIAL_OFFSET,             10,     20,  0,
     as_saturate(pct[AS_NI] + pct[AS_CO], 20))
TERM("Al alloy: repassivation gap",    AS_REPASSIVATION_GAP,            40,     30,  0, 1)
TERM("Al alloy: repassivation slope",  AS_LOGIT_REPASSIVATION_SLOPE,  -0.4,    0.7,  0, 1)
#endif

#ifdef TEST_TERMS
TERM("CPT: grit",                      AS_CPT_SHIFT,                     4,      1,  1, grit)
TERM("CPT: sulfide",                   AS_CPT_SHIFT,                   -15,      4, -1,
     text->has_sulfide)
TERM("potential: grit",                AS_POTENTIAL_OFFSET,             80,      8,  1,
     chromium_alloy * grit)
TERM("potential: scan rate",           AS_POTENTIAL_OFFSET,             30,     15,  1,
     chromium_alloy * text->log_scan_rate)
TERM("potential: sulfide",             AS_POTENTIAL_OFFSET,           -150,     50, -1,
     chromium_alloy * text->has_sulfide)
TERM("potentiostatic",                 AS_POTENTIAL_OFFSET,            -50,     40, -1,
     chromium_alloy * text->is_potentiostatic)
TERM("passivated",                     AS_POTENTIAL_OFFSET,            100,     50,  1,
     chromium_alloy * text->is_passivated)
TERM("amorphous",                      AS_POTENTIAL_OFFSET,            100,    100,  1,
     text->is_amorphous)
TERM("crystallized",                   AS_POTENTIAL_OFFSET,           -100,    100, -1,
     atypicality * text->is_crystallized)
#endif

#ifdef WATER_TERMS
/* `dilution` is -log10 of the halide's molarity. An inhibitor acts by its ratio to the halide. */
TERM("CPT: dilution",                  AS_CPT_SHIFT,                     5,    0.5,  1, dilution)
TERM("CPT: fresh water",               AS_CPT_SHIFT,                    30,      5,  1,
     as_smooth_hinge(dilution - 2, 0.8))
TERM("CPT: sulfate",                   AS_CPT_SHIFT,                    10,      8,  1, sulfate)
TERM("CPT: nitrate",                   AS_CPT_SHIFT,                    40,      5,  1, nitrate)
TERM("CPT: inhibitor",                 AS_CPT_SHIFT,                    10,     10,  1, inhibitor)
TERM("CPT: hydroxide",                 AS_CPT_SHIFT,                    20,     10,  1, hydroxide)
TERM("CPT: acid",                      AS_CPT_SHIFT,                    -1,      1, -1, acidity)
TERM("CPT: acid, other alloys",        AS_CPT_SHIFT,                    -5,      8, -1,
     alloy->atypicality * acidity)
TERM("potential: dilution",            AS_TREND(HALIDE),               100,     30,  1,
     chromium_alloy * dilution)
TERM("potential: fresh water",         AS_TREND(HALIDE),                 1,     30,  1,
     chromium_alloy * as_smooth_hinge(dilution - 1.5, 1))
TERM("potential: cold",                AS_TREND(TEMPERATURE),            4,      1,  1,
     chromium_alloy * (as_smooth_hinge(35 - temperature_c, 15) - 10))
TERM("potential: temperature",         AS_TREND(TEMPERATURE),           -3,    1.5, -1,
     chromium_alloy * (as_smooth_min(temperature_c, 70, 25) - 25))
TERM("potential: hot",                 AS_TREND(TEMPERATURE),           -2,      1, -1,
     chromium_alloy * as_smooth_hinge(temperature_c - 70, 25))
TERM("potential: sulfate",             AS_POTENTIAL_OFFSET,            100,     60,  1,
     chromium_alloy * sulfate)
TERM("potential: nitrate",             AS_POTENTIAL_OFFSET,            150,     60,  1, nitrate)
TERM("potential: inhibitor",           AS_POTENTIAL_OFFSET,            100,     60,  1, inhibitor)
TERM("potential: hydroxide",           AS_POTENTIAL_OFFSET,            120,     60,  1,
     chromium_alloy * hydroxide)
TERM("potential: acid",                AS_TREND(PH),                   -30,     30, -1,
     chromium_alloy * acidity)
TERM("potential: pH",                  AS_TREND(PH),                     8,      8,  1,
     chromium_alloy * (as_clamp(water->ph, 3, 11) - 7))
TERM("Al alloy: dilution",             AS_TREND(HALIDE),                80,     20,  1,
     (1 - chromium_alloy) * (dilution - 0.22))
TERM("Al alloy: temperature",          AS_TREND(TEMPERATURE),           -1,    0.7, -1,
     (1 - chromium_alloy) * (temperature_c - 25))
TERM("Al alloy: pH",                   AS_POTENTIAL_OFFSET,              0,     40,  0,
     (1 - chromium_alloy) * alloy->atypicality * (as_clamp(water->ph, 3, 11) - 7))
TERM("Al alloy: sulfate",              AS_POTENTIAL_OFFSET,             30,     30,  1,
     (1 - chromium_alloy) * sulfate)
#endif

/* clang-format on */
#undef CHROMIUM_ALLOY_TERMS
#undef ALUMINIUM_ALLOY_TERMS
#undef TEST_TERMS
#undef WATER_TERMS
