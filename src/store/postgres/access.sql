
-- A key is a JWT whose "role" claim names one of three roles. Nobody else sees a row.
--   wb_readonly   reads
--   wb_readwrite  also writes, but can only add to the audit log
--   wb_admin      also changes the audit log
do $$
declare
  tables constant text[] := array[
    /* tables */
  ];
  who text;
  what text;
  editors text;
begin
  foreach who in array array['wb_readonly', 'wb_readwrite', 'wb_admin'] loop
    if to_regrole(who) is null then
      execute format('create role %I nologin', who);
    end if;
    execute format('grant usage on schema public to %I', who);
    -- The role that PostgREST logs in as.
    if to_regrole('authenticator') is not null then
      execute format('grant %I to authenticator', who);
    end if;
  end loop;

  foreach what in array tables loop
    -- Supabase grants each new table to these two.
    foreach who in array array['anon', 'authenticated'] loop
      if to_regrole(who) is not null then
        execute format('revoke all on %I from %I', what, who);
      end if;
    end loop;
    editors := case what when 'action_logs' then 'wb_admin' else 'wb_readwrite, wb_admin' end;
    execute format('
      alter table %1$I enable row level security;
      grant select on %1$I to wb_readonly, wb_readwrite, wb_admin;
      grant insert on %1$I to wb_readwrite, wb_admin;
      grant update, delete on %1$I to %2$s;
      drop policy if exists wb_read on %1$I;
      drop policy if exists wb_add on %1$I;
      drop policy if exists wb_edit on %1$I;
      create policy wb_read on %1$I for select to wb_readonly, wb_readwrite using (true);
      create policy wb_add on %1$I for insert to wb_readwrite with check (true);
      create policy wb_edit on %1$I to %2$s using (true)', what, editors);
  end loop;
end
$$;

notify pgrst, 'reload schema';
commit;
