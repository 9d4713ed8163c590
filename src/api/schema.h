/* Generated from schema/ by `npm run schema`. Do not edit. */
#ifndef AS_API_SCHEMA_H
#define AS_API_SCHEMA_H
/* clang-format off */

#define AS_ASCENT_REQUEST_KEYS \
  AS_SAMPLE_INPUT_KEYS \
  AS_ASCENT_PLAN_KEYS

#define AS_DESCRIPTOR_ASCENT_REQUEST_KEYS \
  AS_CONDITIONS_KEYS \
  AS_ASCENT_PLAN_KEYS \
  " alloys"

#define AS_ASSESS_REQUEST_KEYS \
  AS_ALLOY_INPUT_KEYS \
  AS_SERVICE_KEYS \
  AS_MODEL_CHOICE_KEYS

#define AS_CHECK_OPTIONS_KEYS \
  AS_MODEL_CHOICE_KEYS \
  " grade" \
  " min_pren" \
  " min_cpt_c"

#define AS_COMPARE_REQUEST_KEYS \
  AS_CONDITIONS_KEYS \
  AS_SCALE_KEYS \
  " alloys" \
  " evidence" \
  " prices" \
  " quantity"

#define AS_NAMED_SAMPLE_KEYS \
  AS_SAMPLE_INPUT_KEYS \
  " name"

#define AS_EVALUATE_REQUEST_KEYS \
  AS_TRAINING_DATA_KEYS \
  " kind" \
  " model" \
  " settings" \
  " folds" \
  " group_by" \
  " fold_count" \
  " repeats" \
  " protocol" \
  " drop_similar" \
  " training_only" \
  " target" \
  " features"

#define AS_EXPLAIN_REQUEST_KEYS \
  AS_SAMPLE_INPUT_KEYS \
  AS_SCALE_KEYS \
  " reference" \
  " quantity"

#define AS_EXPLORE_REQUEST_KEYS \
  " measurements" \
  " labels" \
  " features" \
  " alloy" \
  " basis" \
  " balance"

#define AS_GRID_POINT_REQUEST_KEYS \
  " basis" \
  " balance" \
  " alloy" \
  " test_method" \
  " scan_rate" \
  " heat_treatment" \
  " comments" \
  " microstructure" \
  " solution" \
  " temperature_c" \
  " chloride_m" \
  " ph" \
  " sulfate_m" \
  " sulfate" \
  " nitrate_m" \
  " nitrate" \
  " bromide_m" \
  " bromide" \
  " surface_grit" \
  " temperature" \
  " chloride" \
  " material_class" \
  " feature_values" \
  " pitting_model" \
  " phase_model" \
  " lab" \
  " property_model" \
  " potential_unit" \
  " quantity" \
  " prices" \
  " x" \
  " y" \
  " corners" \
  " steps" \
  " corner_basis" \
  " index"

#define AS_HEAT_STEP_KEYS \
  " process" \
  " temperature_c" \
  " hours" \
  " cooling" \
  " cooling_c_per_min"

#define AS_KEYWORDS_REQUEST_KEYS \
  AS_SAMPLE_INPUT_KEYS \
  AS_SCALE_KEYS \
  " field"

#define AS_MAP_REQUEST_KEYS \
  AS_SAMPLE_INPUT_KEYS \
  AS_GRID_REQUEST_KEYS \
  " x" \
  " y"

#define AS_OPTIMIZE_REQUEST_KEYS \
  AS_PREDICT_REQUEST_KEYS \
  AS_SERVICE_KEYS \
  " objective" \
  " target" \
  " target_lower_bound" \
  " bounds" \
  " lock" \
  " exclude" \
  " admit" \
  " base" \
  " max_elements" \
  " max_cost_usd_kg" \
  " max_density_g_cm3" \
  " max_intermetallic" \
  " prices" \
  " unrestricted" \
  " candidates" \
  " front" \
  " seed" \
  " minimize" \
  " require" \
  " family" \
  " bounds_basis" \
  " min_elements" \
  " charge_g" \
  " single_phase" \
  " resistant"

#define AS_ELEMENT_BOUNDS_KEYS \
  " min" \
  " max"

#define AS_OUTPUT_BOUNDS_KEYS \
  " min" \
  " max"

#define AS_ARRAY_REQUEST_KEYS \
  AS_CONDITIONS_KEYS \
  AS_MODEL_CHOICE_KEYS \
  " columns" \
  " basis" \
  " balance" \
  " potential_unit" \
  " detail"

#define AS_SELECT_REQUEST_KEYS \
  AS_SERVICE_KEYS \
  AS_SCALE_KEYS \
  " alloys" \
  " principal_only" \
  " prices" \
  " details"

#define AS_ALLOY_OPTIONS_KEYS \
  " basis" \
  " balance"

#define AS_ALLOY_INPUT_KEYS \
  AS_ALLOY_OPTIONS_KEYS \
  " alloy"

#define AS_ASCENT_PLAN_KEYS \
  AS_SCALE_KEYS \
  " rate" \
  " steps" \
  " raw_units"

#define AS_EMPTY_KEYS \
  ""

#define AS_QUANTITY_KEYS \
  " value" \
  " unit"

#define AS_PARTIAL_SAMPLE_INPUT_KEYS \
  AS_ALLOY_OPTIONS_KEYS \
  AS_CONDITIONS_KEYS \
  " alloy"

#define AS_CONDITIONS_KEYS \
  " test_method" \
  " scan_rate" \
  " heat_treatment" \
  " comments" \
  " microstructure" \
  " solution" \
  " temperature_c" \
  " chloride_m" \
  " ph" \
  " sulfate_m" \
  " sulfate" \
  " nitrate_m" \
  " nitrate" \
  " bromide_m" \
  " bromide" \
  " surface_grit" \
  " temperature" \
  " chloride" \
  " material_class" \
  " feature_values"

#define AS_SERVICE_CONDITIONS_KEYS \
  " free_chlorine_ppm" \
  " oxygen" \
  " crevice" \
  " biofilm" \
  " weld"

#define AS_SAMPLE_INPUT_KEYS \
  AS_ALLOY_INPUT_KEYS \
  AS_CONDITIONS_KEYS

#define AS_AXIS_KEYS \
  " variable" \
  " from" \
  " to" \
  " steps" \
  " basis" \
  " log"

#define AS_GRID_REQUEST_KEYS \
  AS_SCALE_KEYS \
  " quantity" \
  " prices"

#define AS_TRAINING_DATA_KEYS \
  " measurements" \
  " seed" \
  " epochs"

#define AS_TRAINING_OPTIONS_KEYS \
  AS_TRAINING_DATA_KEYS \
  " kind" \
  " settings" \
  " target" \
  " features"

#define AS_CORROSION_OBSERVATIONS_KEYS \
  " epit_mv_sce" \
  " epit" \
  " epit_is_lower_bound" \
  " epit_is_upper_bound" \
  " erp_mv_sce" \
  " erp" \
  " erp_is_lower_bound" \
  " erp_is_upper_bound" \
  " cpt_c" \
  " cpt" \
  " cpt_is_lower_bound" \
  " cpt_is_upper_bound" \
  " cpt_g48_c" \
  " cpt_g48" \
  " cpt_g48_is_lower_bound" \
  " cpt_g48_is_upper_bound" \
  " cct_g48_c" \
  " cct_g48" \
  " cct_g48_is_lower_bound" \
  " cct_g48_is_upper_bound" \
  " intermetallic" \
  " solid_solution" \
  " amorphous" \
  " fcc" \
  " bcc" \
  " hcp" \
  " b2" \
  " l12" \
  " sigma" \
  " laves" \
  " single_fcc" \
  " single_bcc"

#define AS_LAB_MEASUREMENT_KEYS \
  AS_SAMPLE_INPUT_KEYS \
  AS_CORROSION_OBSERVATIONS_KEYS

#define AS_MODEL_CHOICE_KEYS \
  " pitting_model" \
  " phase_model" \
  " lab" \
  " property_model"

#define AS_PREDICT_REQUEST_KEYS \
  AS_SAMPLE_INPUT_KEYS \
  AS_MODEL_CHOICE_KEYS \
  " potential_unit" \
  " evidence"

#define AS_SCALE_KEYS \
  AS_MODEL_CHOICE_KEYS \
  " potential_unit"

#define AS_SERVICE_KEYS \
  AS_CONDITIONS_KEYS \
  AS_SERVICE_CONDITIONS_KEYS \
  " water"

#define AS_TABLE_OPTIONS_KEYS \
  " basis" \
  " balance" \
  " decimal_mark" \
  " overrides"

#define AS_ROW_RANGE_KEYS \
  " first_row"

#define AS_EQUILIBRIUM_OPTIONS_KEYS \
  " temperature_c" \
  " database" \
  " suspend"

#define AS_SWEEP_REQUEST_KEYS \
  AS_SAMPLE_INPUT_KEYS \
  AS_GRID_REQUEST_KEYS \
  " x"

#define AS_TERNARY_REQUEST_KEYS \
  AS_PARTIAL_SAMPLE_INPUT_KEYS \
  AS_GRID_REQUEST_KEYS \
  " corners" \
  " steps" \
  " corner_basis"

#define AS_FOR_EACH_OPERATION(OPERATION) \
  OPERATION(ascend, AS_ASCENT_REQUEST_KEYS) \
  OPERATION(ascend_descriptors, AS_DESCRIPTOR_ASCENT_REQUEST_KEYS) \
  OPERATION(assess, AS_ASSESS_REQUEST_KEYS) \
  OPERATION(assess_rows, AS_SERVICE_KEYS AS_MODEL_CHOICE_KEYS AS_ROW_RANGE_KEYS) \
  OPERATION(catalogue, AS_EMPTY_KEYS) \
  OPERATION(check, AS_CHECK_OPTIONS_KEYS " certificate") \
  OPERATION(check_rows, AS_CHECK_OPTIONS_KEYS AS_ROW_RANGE_KEYS) \
  OPERATION(compare, AS_COMPARE_REQUEST_KEYS) \
  OPERATION(convert, " values" " from" " to" " condition") \
  OPERATION(equilibrium, AS_ALLOY_INPUT_KEYS AS_EQUILIBRIUM_OPTIONS_KEYS) \
  OPERATION(equilibrium_diagram, AS_ALLOY_INPUT_KEYS AS_EQUILIBRIUM_OPTIONS_KEYS) \
  OPERATION(equilibrium_rows, AS_EQUILIBRIUM_OPTIONS_KEYS AS_ROW_RANGE_KEYS) \
  OPERATION(evaluate, AS_EVALUATE_REQUEST_KEYS) \
  OPERATION(explain, AS_EXPLAIN_REQUEST_KEYS) \
  OPERATION(explore, AS_EXPLORE_REQUEST_KEYS) \
  OPERATION(featurize, AS_ALLOY_INPUT_KEYS " working") \
  OPERATION(featurize_rows, AS_ROW_RANGE_KEYS) \
  OPERATION(grid_point, AS_GRID_POINT_REQUEST_KEYS) \
  OPERATION(grid_samples, " basis" " balance" " alloy" " test_method" " scan_rate" " heat_treatment" " comments" " microstructure" " solution" " temperature_c" " chloride_m" " ph" " sulfate_m" " sulfate" " nitrate_m" " nitrate" " bromide_m" " bromide" " surface_grit" " temperature" " chloride" " material_class" " feature_values" " pitting_model" " phase_model" " lab" " property_model" " potential_unit" " quantity" " prices" " x" " y" " corners" " steps" " corner_basis") \
  OPERATION(heat_treatment, AS_ALLOY_OPTIONS_KEYS AS_CONDITIONS_KEYS " alloy" " steps") \
  OPERATION(keywords, AS_KEYWORDS_REQUEST_KEYS) \
  OPERATION(list_measurements, " name" " labels" " descriptors") \
  OPERATION(list_models, AS_EMPTY_KEYS) \
  OPERATION(load_database, " name") \
  OPERATION(load_lab, " name" " lab") \
  OPERATION(load_measurements, AS_TABLE_OPTIONS_KEYS " name" " skip_bad_rows" " is_lab" " pitting_model") \
  OPERATION(load_model, " name") \
  OPERATION(map, AS_MAP_REQUEST_KEYS) \
  OPERATION(model_info, " name") \
  OPERATION(open_table, AS_TABLE_OPTIONS_KEYS " alloy_only" " omit_choices") \
  OPERATION(optimize, AS_OPTIMIZE_REQUEST_KEYS) \
  OPERATION(predict, AS_PREDICT_REQUEST_KEYS) \
  OPERATION(predict_array, AS_ARRAY_REQUEST_KEYS) \
  OPERATION(predict_rows, AS_ROW_RANGE_KEYS AS_CONDITIONS_KEYS AS_MODEL_CHOICE_KEYS " potential_unit" " evidence") \
  OPERATION(prices, AS_EMPTY_KEYS) \
  OPERATION(quantities, " potential_unit") \
  OPERATION(read_alloy, AS_ALLOY_INPUT_KEYS) \
  OPERATION(save_model, " name") \
  OPERATION(search, AS_TRAINING_DATA_KEYS) \
  OPERATION(select, AS_SELECT_REQUEST_KEYS) \
  OPERATION(service_rules, AS_EMPTY_KEYS) \
  OPERATION(split_table, " max_rows") \
  OPERATION(sweep, AS_SWEEP_REQUEST_KEYS) \
  OPERATION(table_separator, "") \
  OPERATION(ternary, AS_TERNARY_REQUEST_KEYS) \
  OPERATION(train, AS_TRAINING_OPTIONS_KEYS " name" " validation") \
  OPERATION(unload_measurements, " name") \
  OPERATION(unload_model, " name")

/* clang-format on */
#endif
