#include "cli/service.h"

#include "cli/stream.h"

#include <math.h>
#include <string.h>

const CliOption CLI_SERVICE_OPTIONS[] = {
    {"water", CLI_STRING, "PRESET",
     .help = "such as seawater or cooling; see `alloyscope rules waters`"},
    {"free-chlorine-ppm", CLI_NUMBER, "N", .help = "of the water (0)"},
    {"oxygen", CLI_STRING, "STATE", .help = "aerated (the default) or deaerated"},
    {"crevice", CLI_STRING, "0|1", .help = "whether there are gaskets, threads or deposits (1)"},
    {"biofilm", CLI_STRING, "0|1", .help = "whether a biofilm forms where one can grow (1)"},
    {"weld", CLI_STRING, "STATE", .help = "none (the default), pickled or heat_tint"},
    {0}};

const CliOption CLI_PITTING_MODEL_OPTIONS[] = {
    {"model", CLI_REPEATED, "PATH", "replaces the default corrosion model", .local = true},
    {"lab", CLI_STRING, "FILE", "calibrate to your own measurements", .local = true},
    {0}};

void cli_load_pitting_model(Cli *cli) {
  cli_set_item(cli->local, "only", cJSON_CreateString("pitting"));
  cli_load_models(cli);
}

static void print_list(Cli *cli, const char *heading, const cJSON *list) {
  if (list->child) cli_print_line(cli, "\n%s:", heading);
  for (const cJSON *item = list->child; item; item = item->next)
    cli_print_line(cli, "  - %s", item->valuestring);
}

static void print_assessment(Cli *cli, const char *name, const cJSON *result) {
  const char *verdict = cli_get_string(result, "verdict");
  if (!verdict) {
    cli_print_line(cli, "%s: no verdict, because %s", name,
                   cli_get_string(result, "verdict_reason"));
    return;
  }
  const double max_temperature_c = floor(cli_get_number(result, "max_temperature_c"));
  cli_print_line(cli, "%s: %s (limiting mechanism: %s)", name, verdict,
                 cli_get_string(result, "mechanism"));
  cli_print_line(cli, "  Margin                     %+.0f °C",
                 floor(cli_get_number(result, "margin_c")));
  cli_print_line(cli, "  Highest safe temperature   %s",
                 isnan(max_temperature_c) ? "none" : cli_format(cli, "%.0f °C", max_temperature_c));
  cli_print_line(cli, "  Highest safe chloride      %.0f ppm",
                 floor(cli_get_number(result, "max_chloride_ppm")));
  print_list(cli, "Not covered", cli_get_item(result, "cautions"));
  print_list(cli, "Assumptions", cli_get_item(result, "assumptions"));
}

static void run_assess(Cli *cli) {
  static const char *const TEXT_COLUMNS[] = {"verdict*", "mechanism", "margin_c",
                                             "max_*",    "error",     NULL};
  cli_load_pitting_model(cli);
  if (cli->format != CLI_TEXT || cli->operand_count > 1 || cli_input_is_table(cli)) {
    cli_stream(cli, "assess_rows", TEXT_COLUMNS);
    return;
  }
  cli_set_item(cli->request, "alloy", cJSON_CreateString(cli->operands[0]));
  print_assessment(cli, cli->operands[0],
                   as_get_reply_value(cli_call(cli, "assess", cli->request)));
  cli_print_line(cli, "\nA verdict is a screening aid, not a qualification.");
}

static void run_select(Cli *cli) {
  static const char *const TEXT_COLUMNS[] = {"grade",      "verdict",           "mechanism",
                                             "margin_c",   "max_temperature_c", "max_chloride_ppm",
                                             "cost_usd_kg"};
  if (cli->operand_count)
    cli_set_item(
        cli->request, "alloys",
        cJSON_CreateStringArray((const char *const *)cli->operands, (int)cli->operand_count));
  cli_load_pitting_model(cli);
  const AsReply *reply = cli_call(cli, "select", cli->request);
  const cJSON *result = as_get_reply_value(reply), *columns = cli_get_item(result, "columns");
  CliTable table = {0};
  if (cli->format != CLI_TEXT) cli_add_columns(&table, reply, columns);
  for (size_t i = 0; cli->format == CLI_TEXT && i < AS_COUNT(TEXT_COLUMNS); i++)
    cli_add_block(&table, TEXT_COLUMNS[i], reply, cli_get_item(columns, TEXT_COLUMNS[i]));
  cli_print(cli, NULL, &table);
  print_list(cli, "Assumptions", cli_get_item(result, "assumptions"));
  cli_print_line(cli, "\n--format csv adds each alloy's cautions, or the reason for no verdict.");
}

static void run_rules(Cli *cli) {
  const char *topic = cli->operand_count ? cli->operands[0] : "rules";
  const cJSON *items =
      cli_get_item(as_get_reply_value(cli_call(cli, "service_rules", NULL)), topic);
  if (!cJSON_IsArray(items))
    cli_fail(CLI_EXIT_USAGE, "TOPIC is \"%s\"; expected rules, reference_grades or waters", topic);
  CliTable table = {0};
  for (const cJSON *field = items->child->child; field; field = field->next)
    cli_add_field(&table, field->string, items, field->string);
  cli_print(cli, NULL, &table);
}

const CliCommand CLI_ASSESS = {
    .name = "assess",
    .operands = "INPUT...",
    .min_operands = 1,
    .max_operands = CLI_UNLIMITED_OPERANDS,
    .summary = "Say whether an alloy resists your water: resistant, marginal or attack",
    .details = "INPUT is one or more alloys as text, a CSV or TSV file, or - for standard input.\n"
               "There is no default water: give the temperature and the chloride, as options or\n"
               "columns, or a --water preset. Options apply where a row states no value.\n",
    .examples = "alloyscope assess 316L --temperature-c 40 --chloride 500ppm\n"
                "alloyscope assess 2205 --water seawater --weld pickled\n"
                "alloyscope assess plant.csv > verdicts.csv\n",
    .options = {CLI_CONDITION_OPTIONS, CLI_SERVICE_OPTIONS, CLI_ALLOY_OPTIONS, CLI_COLUMN_OPTIONS,
                CLI_PITTING_MODEL_OPTIONS},
    .run = run_assess};

static const CliOption SELECT_OPTIONS[] = {
    {"principal-only", CLI_FLAG, .help = "omit the variants of a grade under other standards"},
    {"price", CLI_PAIRS, "EL=USD_KG", "in place of that from `alloyscope prices`", .key = "prices"},
    {0}};

const CliCommand CLI_SELECT = {
    .name = "select",
    .operands = "[ALLOY...]",
    .max_operands = CLI_UNLIMITED_OPERANDS,
    .summary = "Rank grades for your water, the cheapest resistant one first",
    .details = "Without ALLOY, ranks every grade but the fillers. A family such as 6Mo adds its\n"
               "members. Give the temperature and the chloride, or a --water preset.\n",
    .examples = "alloyscope select --temperature-c 45 --chloride 800ppm --principal-only\n"
                "alloyscope select 316L 2205 \"super duplex\" --water brackish\n",
    .options = {CLI_CONDITION_OPTIONS, CLI_SERVICE_OPTIONS, SELECT_OPTIONS,
                CLI_PITTING_MODEL_OPTIONS},
    .run = run_select};

const CliCommand CLI_RULES = {
    .name = "rules",
    .operands = "[TOPIC]",
    .max_operands = 1,
    .summary = "List the rules behind service verdicts, or the water presets",
    .details = "TOPIC is rules (the default), reference_grades or waters.\n",
    .examples = "alloyscope rules\nalloyscope rules waters\n",
    .run = run_rules};
