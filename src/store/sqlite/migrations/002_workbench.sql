-- The workbench's tables. A released migration is frozen: add another.
--
-- Timestamps are fixed-width UTC text, so they sort as text. Tags and JSON are JSON text. Amounts
-- have at most 14 digits, which a real holds exactly enough to print back; they are summed as
-- decimals, never in SQL. _row keeps row numbers stable for the search index across a VACUUM.
-- _extra holds the columns that a gateway's rows have beyond ours.

create table todos (
    _row integer primary key, id text not null unique, title text, description text, notes text,
    status text, priority text, category text, tags text, todo_date text, end_at text,
    completed_at text, all_day integer, task_source text, dev_idea_id text, dev_bug_id text,
    dev_kind text, dev_module text, created_at text not null, _extra text
) strict;

create table todo_categories (
    _row integer primary key, id text not null unique, name text,
    parent_id text references todo_categories (id), description text, sort_order integer,
    created_at text not null, _extra text
) strict;

create table capsules (
    _row integer primary key, id text not null unique, title text, content text, category text,
    tags text, source text, updated_at text, created_at text not null, _extra text
) strict;

create table capsule_tags (
    _row integer primary key, id text not null unique, name text, created_at text not null,
    _extra text
) strict;

create table capsule_categories (
    _row integer primary key, id text not null unique, name text, created_at text not null,
    _extra text
) strict;

create table diaries (
    _row integer primary key, id text not null unique, title text, content_md text, plain_text text,
    category text, tags text, source text, entry_date text, updated_at text,
    created_at text not null, _extra text
) strict;

create table notes (
    _row integer primary key, id text not null unique, title text, content_md text, plain_text text,
    category text, tags text, source text, updated_at text, created_at text not null, _extra text
) strict;

create table tag_meta (
    _row integer primary key, id text not null unique, created_at text not null, _extra text
) strict;

create table thought_notes (
    _row integer primary key, id text not null unique, title text, question text, conclusion text,
    methods_used text, created_at text not null, _extra text
) strict;

create table obsidian_notes (
    _row integer primary key, id text not null unique, title text, content text,
    created_at text not null, _extra text
) strict;

create table knowledge_cards (
    _row integer primary key, id text not null unique, name text, one_liner text, content_md text,
    tags text, created_at text not null, _extra text
) strict;

create table schedules (
    _row integer primary key, id text not null unique, title text, content text, location text,
    start_at text, end_at text, is_done integer, created_at text not null, _extra text
) strict;

create table schedule_categories (
    _row integer primary key, id text not null unique, name text, description text,
    created_at text not null, _extra text
) strict;

create table sync_outbox (
    _row integer primary key, id text not null unique, entity text, row_id text, last_error text,
    created_at text not null, _extra text
) strict;

create table people (
    _row integer primary key, id text not null unique, name text, organization text,
    department text, job_title text, category text, intimacy integer, work_scope text,
    report_to text, met_at text, meet_context text, phones text, wechat text, tags text,
    relationship_notes text, ai_summary text, last_contact_at text, created_at text not null,
    _extra text
) strict;

create table person_aliases (
    _row integer primary key, id text not null unique, alias text, note text,
    created_at text not null, _extra text
) strict;

create table person_interactions (
    _row integer primary key, id text not null unique, person_id text references people (id),
    happened_at text, type text, subject text, content text, outcome text, created_at text not null,
    _extra text
) strict;

create table occasions (
    _row integer primary key, id text not null unique, occ_date text, occ_type text, title text,
    raw_content text, status text, source_note text, orpt_category text, created_at text not null,
    _extra text
) strict;

create table requests (
    _row integer primary key, id text not null unique, code text, title text, detail text,
    status text, priority text, deadline text, owner text, orpt_category text,
    created_at text not null, _extra text
) strict;

create table request_occasions (
    _row integer primary key, id text not null unique, excerpt text, _extra text
) strict;

create table projects (
    _row integer primary key, id text not null unique, code text, name text, goal text, status text,
    owner text, planned_start text, planned_end text, orpt_category text, created_at text not null,
    _extra text
) strict;

create table org_knowledge (
    _row integer primary key, id text not null unique, type text, content text, source text,
    created_at text not null, _extra text
) strict;

create table fin_accounts (
    _row integer primary key, id text not null unique, account_no text unique, account_name text,
    account_type text, institution text, role text, balance_current real, created_at text not null,
    _extra text
) strict;

create table fin_transactions (
    _row integer primary key, tx_id text not null unique, tx_date text, book_month text,
    direction text, amount real, currency text, category_l1 text, category_l2 text,
    funding_account_no text, funding_account_name text, counterparty_name text, goods_desc text,
    notes text, bank_flow_memo text, tx_type_raw text, match_status text, source_primary text,
    source_kind text, is_consumption integer, reviewed integer, created_at text not null,
    _extra text
) strict;

create table fin_tx_splits (
    _row integer primary key, id text not null unique, category_l1 text, category_l2 text,
    notes text, created_at text not null, _extra text
) strict;

create table fin_categories (
    _row integer primary key, id text not null unique, name text,
    parent_id text references fin_categories (id), level integer, direction text,
    sort_order integer, is_active integer, created_at text not null, _extra text
) strict;

create table fin_category_rules (
    _row integer primary key, id text not null unique, pattern text, category_l1 text,
    category_l2 text, created_at text not null, _extra text
) strict;

create table fin_budgets (
    _row integer primary key, id text not null unique, category_l1 text, notes text,
    created_at text not null, _extra text
) strict;

create table fin_goals (
    _row integer primary key, id text not null unique, name text, notes text,
    created_at text not null, _extra text
) strict;

create table fin_import_batches (
    _row integer primary key, batch_id text not null unique, source text, period text, rows integer,
    imported_at text, _extra text
) strict;

create table fin_iou (
    _row integer primary key, id text not null unique, counterparty_name text, notes text,
    created_at text not null, _extra text
) strict;

create table fin_loans (
    _row integer primary key, id text not null unique, name text, counterparty text, notes text,
    created_at text not null, _extra text
) strict;

create table fin_repay_schedules (
    _row integer primary key, id text not null unique, status text, created_at text not null,
    _extra text
) strict;

create table fin_subscriptions (
    _row integer primary key, id text not null unique, name text, notes text,
    created_at text not null, _extra text
) strict;

create table fin_recurring_rules (
    _row integer primary key, id text not null unique, name text, counterparty_name text,
    notes text, created_at text not null, _extra text
) strict;

create table fin_views (
    _row integer primary key, id text not null unique, name text, created_at text not null,
    _extra text
) strict;

create table books (
    _row integer primary key, id text not null unique, title text, author text, format text,
    file_path text, file_size integer, status text, progress real, metadata text, updated_at text,
    created_at text not null, _extra text
) strict;

create table articles (
    _row integer primary key, id text not null unique, title text, author text, url text,
    status text, rating real, summary text, golden_quote text, collected_at text,
    created_at text not null, _extra text
) strict;

create table articles_inbox (
    _row integer primary key, id text not null unique, url text not null, title text, summary text,
    status text, source text, created_at text not null, _extra text
) strict;

create table practices (
    _row integer primary key, id text not null unique, text text, status text, origin_note text,
    done_note text, created_at text not null, _extra text
) strict;

create table reading_reports (
    _row integer primary key, id text not null unique, period_type text, period_start text,
    content_md text, created_at text not null, _extra text
) strict;

create table canvases (
    _row integer primary key, id text not null unique, title text, description text, status text,
    tags text, updated_at text, created_at text not null, _extra text
) strict;

create table canvas_refs (
    _row integer primary key, id text not null unique, ref_type text, ref_id text,
    created_at text not null, _extra text
) strict;

create table html_artifacts (
    _row integer primary key, id text not null unique, version_key text, version integer,
    title text, description text, file_path text, file_size integer, source text,
    created_at text not null, _extra text
) strict;

create table decision_logs (
    _row integer primary key, id text not null unique, input_text text, engine text, model text,
    decision text, refined integer, created_at text not null, _extra text
) strict;

create table action_logs (
    _row integer primary key, id text not null unique, actor text, module text, action text,
    target_id text, detail text, created_at text not null, _extra text
) strict;

create table ai_bugs (
    _row integer primary key, id text not null unique, title text, description text, module text,
    kind text, severity text, status text, source text, todo_id text, fixed_at text,
    created_at text not null, _extra text
) strict;

create table ai_ideas (
    _row integer primary key, id text not null unique, title text, one_liner text, raw_input text,
    status text, source_type text, todo_id text, created_at text not null, _extra text
) strict;

create table dev_tasks (
    _row integer primary key, id text not null unique, title text, status text,
    current_stage integer, source_bug_ids text, stages text, updated_at text,
    created_at text not null, _extra text
) strict;

create table ai_dev_diaries (
    _row integer primary key, id text not null unique, content_md text, created_at text not null,
    _extra text
) strict;

create table ai_modules (
    _row integer primary key, id text not null unique, name text, created_at text not null,
    _extra text
) strict;

create table ai_resources (
    _row integer primary key, id text not null unique, title text, url text, summary text,
    created_at text not null, _extra text
) strict;

create table annotations (
    _row integer primary key, id text not null unique, target_type text, kind text,
    selected_text text, note_text text, created_at text not null, _extra text
) strict;

create table vault_files (
    _row integer primary key, id text not null unique, path text unique, title text, size integer,
    mtime text, _extra text
) strict;

-- The orders in which growing tables are listed and searched.
create index todos_newest on todos (created_at desc, id);
create index capsules_newest on capsules (created_at desc, id);
create index diaries_newest on diaries (created_at desc, id);
create index diaries_by_day on diaries (entry_date desc, created_at desc, id);
create index notes_newest on notes (created_at desc, id);
create index schedules_newest on schedules (created_at desc, id);
create index schedules_by_start on schedules (start_at, id);
create index people_by_name on people (name, id);
create index fin_transactions_newest on fin_transactions (created_at desc, tx_id);
create index fin_transactions_by_day on fin_transactions (tx_date, tx_id);
create index books_by_update on books (updated_at desc, id);
create index articles_inbox_newest on articles_inbox (created_at desc, id);
create index action_logs_newest on action_logs (created_at desc, id);
create index ai_bugs_newest on ai_bugs (created_at desc, id);
create index ai_ideas_newest on ai_ideas (created_at desc, id);
create index dev_tasks_newest on dev_tasks (created_at desc, id);
create index thought_notes_newest on thought_notes (created_at desc, id);
create index obsidian_notes_newest on obsidian_notes (created_at desc, id);
create index knowledge_cards_newest on knowledge_cards (created_at desc, id);
create index sync_outbox_newest on sync_outbox (created_at desc, id);
create index person_aliases_newest on person_aliases (created_at desc, id);
create index person_interactions_newest on person_interactions (created_at desc, id);
create index occasions_newest on occasions (created_at desc, id);
create index requests_newest on requests (created_at desc, id);
create index projects_newest on projects (created_at desc, id);
create index org_knowledge_newest on org_knowledge (created_at desc, id);
create index fin_tx_splits_newest on fin_tx_splits (created_at desc, id);
create index fin_iou_newest on fin_iou (created_at desc, id);
create index fin_repay_schedules_newest on fin_repay_schedules (created_at desc, id);
create index articles_newest on articles (created_at desc, id);
create index practices_newest on practices (created_at desc, id);
create index reading_reports_newest on reading_reports (created_at desc, id);
create index canvases_newest on canvases (created_at desc, id);
create index canvas_refs_newest on canvas_refs (created_at desc, id);
create index html_artifacts_newest on html_artifacts (created_at desc, id);
create index decision_logs_newest on decision_logs (created_at desc, id);
create index ai_dev_diaries_newest on ai_dev_diaries (created_at desc, id);
create index ai_resources_newest on ai_resources (created_at desc, id);
create index annotations_newest on annotations (created_at desc, id);
create index articles_by_collection on articles (collected_at desc, id);
create index canvases_by_update on canvases (updated_at desc, id);
create index occasions_by_day on occasions (occ_date desc, id);
create index requests_by_code on requests (code, id);
create index projects_by_code on projects (code, id);

-- What is open or due, and one person's interactions.
create index todos_open on todos (created_at desc, id) where status is not 'completed';
create index todos_by_due on todos (end_at desc, created_at desc, id);
create index person_interactions_by_person on person_interactions (person_id, happened_at desc, id);

-- Transactions by filter. Of two indexes that fit, SQLite takes the later, so the narrowest is last.
create index fin_transactions_by_direction on fin_transactions (direction, tx_date, tx_id);
create index fin_transactions_by_category on fin_transactions (category_l1, tx_date, tx_id);
create index fin_transactions_by_month on fin_transactions (book_month, tx_date, tx_id);

-- What was lately completed, and one module's audit rows.
create index todos_by_completion on todos (completed_at desc, id) where completed_at is not null;
create index action_logs_by_module on action_logs (module, created_at desc, id);

-- The sections of `today`, and the lists that filter on one column.
create index todos_open_by_due on todos (end_at desc, created_at desc, id)
where status is not 'completed';
create index todos_open_by_category on todos (category, created_at desc, id)
where status is not 'completed';
create index todos_open_by_priority on todos (priority, created_at desc, id)
where status is not 'completed';
create index todos_by_status on todos (status, created_at desc, id);
create index todos_by_category on todos (category, created_at desc, id);
create index todos_by_priority on todos (priority, created_at desc, id);
create index capsules_by_category on capsules (category, created_at desc, id);
create index schedules_by_end on schedules (end_at, start_at);
create index ai_bugs_open on ai_bugs (created_at desc, id) where status is not 'fixed';
create index ai_bugs_by_status on ai_bugs (status, created_at desc, id);
create index ai_bugs_by_module on ai_bugs (module, created_at desc, id);
create index ai_ideas_by_status on ai_ideas (status, created_at desc, id);
create index dev_tasks_by_status on dev_tasks (status, created_at desc, id);

-- From an idea or a bug to its mirror todo, and back.
create index todos_by_idea on todos (dev_idea_id, id) where dev_idea_id is not null;
create index todos_by_bug on todos (dev_bug_id, id) where dev_bug_id is not null;
create index ai_ideas_by_todo on ai_ideas (todo_id, id) where todo_id is not null;
create index ai_bugs_by_todo on ai_bugs (todo_id, id) where todo_id is not null;

-- The tables that are counted and indexed, each with its range of row numbers in wb_search.
create table wb_tables (number integer primary key, name text not null unique) strict;
insert into wb_tables (name)
select name from sqlite_schema
where type = 'table' and name not like 'wb!_%' escape '!' and name not like 'sqlite%'
order by name;

-- Row counts by status, so that a list's total does not scan its table.
create table wb_counts (name text not null, status text, rows integer not null) strict;
create index wb_counts_by_table on wb_counts (name, status);

-- Character n-grams and tags, already split by the program; see search_index.rs.
create virtual table wb_search using fts5 (
    grams, content = '', contentless_delete = 1, detail = none, tokenize = ascii
);
