-- wb-mcp's workbench, for PostgreSQL 14 or later behind PostgREST or Supabase.
-- Running it again keeps every row.

begin;
set local client_encoding = 'UTF8';
set local client_min_messages = warning;
set local search_path = public;

-- An update names the updated_at that it replaces, so two writers cannot overwrite each other.
create or replace function wb_touch() returns trigger language plpgsql set search_path = '' as $$
begin
  new.updated_at := clock_timestamp();
  return new;
end
$$;
