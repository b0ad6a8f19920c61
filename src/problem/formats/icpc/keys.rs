//! The keys that a package's files may have. Any other is refused, as it may be meant to change a mark.

use crate::base::fault::Result;
use crate::problem::formats::yaml::Yaml;

const PROBLEM: &str = "problem_format_version type name uuid version author authors credits source source_url license \
                       rights_owner embargo_until embargo-until keywords tags difficulty comment verified limits \
                       validation validator_flags grading scoring languages allow_file_writing constants";
const LIMITS: &str = "time_limit time_multiplier time_safety_margin time_multipliers time_resolution memory output \
                      code compilation_time compilation_memory validation_time validation_memory validation_output \
                      validation_passes";
/// What may be said of one test, and so of a group too.
const TEST: &str = "args input_validator_args input_validator_flags output_validator_args output_validator_flags \
                    input_visualizer_args output_visualizer_args full_feedback hint description";
const LEGACY_GROUP: &str = "on_reject grading grader_flags accept_score reject_score range";
const NEWER_GROUP: &str =
    "max_score score_aggregation require_pass static_validation_score static_validator_args";
const GRADER_FLAGS: &str = "worst_error first_error no_errors always_accept sum avg min max ignore_sample \
                            accept_if_any_accepted";

pub fn check_problem(metadata: &Yaml) -> Result<()> {
    metadata.allow_only("", PROBLEM)?;
    metadata.allow_only("/limits", LIMITS)?;
    metadata.allow_only("/limits/time_multipliers", "ac_to_time_limit time_limit_to_tle")?;
    for section in ["/grading", "/scoring"] {
        metadata.allow_only(section, "objective show_test_data_groups")?;
    }
    metadata.allow_words("type", "pass-fail scoring interactive multi-pass submit-answer")?;
    metadata.allow_words("validation", "default custom score interactive multi-pass")
}

pub fn check_test(settings: &Yaml) -> Result<()> {
    settings.allow_only("", TEST)
}

pub fn check_legacy_group(settings: &Yaml) -> Result<()> {
    settings.allow_only("", &format!("{TEST} {LEGACY_GROUP}"))?;
    settings.allow_words("on_reject", "break continue")?;
    settings.allow_words("grading", "default custom")?;
    if settings.has("grading", "custom") {
        Ok(())
    } else {
        settings.allow_words("grader_flags", GRADER_FLAGS)
    }
}

pub fn check_newer_group(settings: &Yaml) -> Result<()> {
    settings.allow_only("", &format!("{TEST} {NEWER_GROUP}"))
}
