package dragoman.player;

import android.content.res.Configuration;
import android.graphics.Insets;
import android.os.Build;
import android.os.Bundle;
import android.view.DisplayCutout;
import android.view.KeyEvent;
import android.view.View;
import android.view.WindowInsets;
import android.window.OnBackInvokedDispatcher;

import org.libsdl.app.SDLActivity;

/** Adds what SDL 2 lacks: the whole list of languages, a safe area and predictive back. */
public class GameActivity extends SDLActivity {
    private String languages;

    @Override
    protected String[] getLibraries() {
        return new String[] {"SDL2", "main"};
    }

    @Override
    protected void onCreate(Bundle state) {
        // This loads the libraries. SDL's thread starts later, once there is a surface.
        super.onCreate(state);
        if (mBrokenLibraries) {
            return;
        }
        exportLanguages();
        mLayout.setOnApplyWindowInsetsListener(GameActivity::keepClear);
        if (Build.VERSION.SDK_INT >= 33) {
            getOnBackInvokedDispatcher().registerOnBackInvokedCallback(
                    OnBackInvokedDispatcher.PRIORITY_DEFAULT, GameActivity::sendBack);
        }
    }

    @Override
    public void onConfigurationChanged(Configuration configuration) {
        // SDL sends SDL_LOCALECHANGED if the first language differs from mCurrentLocale. That would
        // miss a change further down the list, so SDL is shown no difference and it is sent here.
        mCurrentLocale = configuration.getLocales().get(0);
        super.onConfigurationChanged(configuration);
        if (!mBrokenLibraries && exportLanguages()) {
            onNativeLocaleChanged();
        }
    }

    /** Puts the user's languages, this app's own first, in LANGUAGE. True if they have changed. */
    private boolean exportLanguages() {
        String tags = getResources().getConfiguration().getLocales().toLanguageTags().replace(',', ':');
        if (tags.equals(languages)) {
            return false;
        }
        languages = tags;
        nativeSetenv("LANGUAGE", tags);
        return true;
    }

    /** Shrinks the surface to what no cut-out or visible system bar covers. */
    private static WindowInsets keepClear(View layout, WindowInsets insets) {
        if (Build.VERSION.SDK_INT >= 30) {
            Insets covered = insets.getInsets(WindowInsets.Type.systemBars() | WindowInsets.Type.displayCutout());
            layout.setPadding(covered.left, covered.top, covered.right, covered.bottom);
        } else if (Build.VERSION.SDK_INT >= 28) {
            // These versions keep clear of visible bars themselves.
            DisplayCutout cutout = insets.getDisplayCutout();
            if (cutout == null) {
                layout.setPadding(0, 0, 0, 0);
            } else {
                layout.setPadding(cutout.getSafeInsetLeft(), cutout.getSafeInsetTop(),
                        cutout.getSafeInsetRight(), cutout.getSafeInsetBottom());
            }
        }
        return insets;
    }

    private static void sendBack() {
        onNativeKeyDown(KeyEvent.KEYCODE_BACK);
        onNativeKeyUp(KeyEvent.KEYCODE_BACK);
    }

    @Override
    public boolean dispatchKeyEvent(KeyEvent event) {
        // Some versions send the key as well as calling back, which would go back twice.
        if (Build.VERSION.SDK_INT >= 33 && event.getKeyCode() == KeyEvent.KEYCODE_BACK) {
            return true;
        }
        return super.dispatchKeyEvent(event);
    }

    /** Before Android 13 the surface takes the key. This is for when no view has the focus. */
    @Override
    @SuppressWarnings("deprecation")
    public void onBackPressed() {
        if (!mBrokenLibraries) {
            sendBack();
        }
    }
}
