//! Lists every key that a `[problem]` section can have, as ejudge's own tables do.

use crate::keys::{Keys, Others};

pub const KEYS: Keys = Keys {
    followed: "id abstract super short_name long_name long_name_en internal_name problem_dir variant_num type \
        use_stdin use_stdout combined_stdin combined_stdout input_file output_file binary_input use_corr \
        test_pat corr_pat test_sfx corr_sfx time_limit time_limit_millis max_vm_size max_rss_size max_stack_size \
        max_file_size lang_time_adj lang_time_adj_millis lang_max_vm_size lang_max_rss_size lang_compiler_env \
        full_score variable_full_score test_score test_score_list score_tests stop_on_first_fail valuer_cmd \
        standard_valuer check_cmd standard_checker checker_env enable_testlib_mode interactor_cmd \
        ignore_exit_code solution_src solution_cmd test_checker_cmd",
    harmless: concat!(
        // These say who may submit what and when, and what is shown.
        "uuid extid revision iframe_statement \
         group_name spelling hidden hide_* show_checker_comment team_* stand_* *_view open_tests \
         final_open_tests token_open_tests tokens tokens_for_user_ac enable_tokens *deadline *start_date require \
         require_any provide_ok allow_ip enable_language disable_language disable_user_submit disable_tab \
         *restricted_statement statement_* xml_file md_file alternative alternatives_file plugin_* binary \
         disable_submit_after_ok enable_submit_after_reject disable_ctrl_chars enable_text_form enable_user_* \
         enable_vcs vcs_compile_cmd post_pull_cmd enable_iframe_statement enable_external_review \
         disable_pre_moderation disable_post_approve notify_on_submit advance_to_next prev_runs_to_show \
         max_user_run_count autoassign_variants full_user_score examinator_num src_normalization ",
        // These choose among a contestant's submissions, or count them.
        "score_latest* score_tokenized *_penalty score_bonus min_score_1 min_score_2 ignore_compile_errors \
         ignore_prev_ac ignore_unmarked valuer_sets_marked enable_group_merge use_ac_not_ok ok_status ",
        // These are about the trial on the first tests, and about when the final judging happens.
        "tests_to_accept min_tests_to_accept accept_partial olympiad_mode check_presentation disable_testing \
         disable_auto_testing enable_compilation skip_testing interactive_valuer ",
        // These turn one failing verdict into another.
        "disable_pe disable_wtl wtl_is_cf ",
        // These belong to the server: its folders, its sandbox, and its guards against programs that hang.
        "tester_id priority_adjustment enable_dynamic_priority super_run_dir exchange_dir test_dir corr_dir \
         info_dir info_sfx info_pat tgz_dir tgz_sfx tgz_pat tgzdir_sfx tgzdir_pat copy_exe_to_tgzdir header_pat \
         footer_pat compiler_env_pat normalization disable_security enable_suid_run enable_container \
         *container_options enable_process_group enable_kill_all enable_extended_info enable_checker_token \
         debug_flags umask max_core_size max_open_file_count max_process_count lang_max_stack_size \
         disable_vm_size_limit *real_time_limit checker_time_limit_ms checker_max_* interactor_time_limit \
         test_checker_env style_checker_env init_env test_generator_env"
    ),
    harmless_if_off: "use_info use_tgz scoring_checker test_sets init_cmd start_cmd start_env source_header \
        source_footer enable_multi_header use_lang_multi_header manual_checking output_only ignore_term_signal \
        ignore_sigpipe disable_stderr style_checker_cmd test_generator_cmd forced_test_count score_multiplier \
        max_data_size interactor_env valuer_env checker_extra_files custom_compile_cmd custom_lang_name \
        extra_src_dir enable_src_for_testing enable_control_socket",
    others: Others::Refused,
};
