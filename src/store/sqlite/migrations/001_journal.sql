-- What stays on this machine whichever store is in use. A released migration is frozen: add another.

-- Small columns come first, so that listing and pruning do not read past the large ones.
create table wb_operations (
    number integer primary key, id text not null unique, created_at text not null,
    bytes_so_far integer not null, actor text not null, command text not null,
    state text not null, undoes text, needs_admin integer not null, idempotency_key text,
    fingerprint text, irreversible text, summary text not null, outline text, result text,
    audit_rows text, changes text, _extra text
) strict;

create unique index wb_operations_by_key on wb_operations (idempotency_key)
where idempotency_key is not null;

create table wb_uploads (
    _row integer primary key, id text not null unique, host text not null, sha256 text not null,
    name text, result text, created_at text not null, _extra text
) strict;

create index wb_uploads_by_content on wb_uploads (sha256, host);
