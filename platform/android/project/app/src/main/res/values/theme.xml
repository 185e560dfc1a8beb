<?xml version="1.0" encoding="utf-8"?>
<resources>
    <style name="Game" parent="android:Theme.Material.NoActionBar">
        <!-- Shows beside a cut-out and behind the system bars. -->
        <item name="android:windowBackground">@android:color/black</item>
        <item name="android:statusBarColor">@android:color/black</item>
        <item name="android:navigationBarColor">@android:color/black</item>
    </style>
</resources>
