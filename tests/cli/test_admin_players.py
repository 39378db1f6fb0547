def test_the_operator_lists_players_and_bans(ada, bob, platform):
    with bob.client() as client:
        guest = client.me().player
    ada.settings["CARDHALL_ADMIN_SECRET"] = platform.admin_secret

    def listed(*flags):
        return {each["id"]: each for each in ada.call("admin", "players", "--json", *flags).objects}

    shown = listed()[guest.id]
    assert shown.keys() == {"id", "name", "guest", "bot", "create_time", "banned", "made_up_name"}
    assert (shown["name"], shown["banned"]) == (guest.name, False)
    assert guest.id not in listed("--banned")

    ada.call("admin", "ban", guest.name)
    lines = ada.call("admin", "players", "--banned").out.splitlines()
    [line] = [each for each in lines if each.startswith(guest.id)]
    assert line.split()[2:] == ["guest,banned", guest.name]
    assert f"reset-password {guest.id}" in ada.call("admin", "ban", guest.id, "--lift").err
